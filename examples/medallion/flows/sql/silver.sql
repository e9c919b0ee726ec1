CREATE TABLE IF NOT EXISTS `aviation.silver.accidents` (
  id STRING NOT NULL,
  happened_on DATE,  -- NULL where the source's date cannot be read
  aircraft STRING,
  serial_number STRING,
  operator STRING,
  country STRING,
  damage STRING,
  fatalities INT64,
  occupants INT64,
  revised_on DATE
);

MERGE `aviation.silver.accidents` AS target
USING (
  SELECT
    record AS id,
    SAFE.PARSE_DATE('%A %d %B %Y', date) AS happened_on,
    type AS aircraft,
    c_n_msn AS serial_number,
    operator,
    TRIM(SPLIT(location, ' - ')[SAFE_OFFSET(1)]) AS country,
    INITCAP(TRIM(aircraft_damage)) AS damage,
    SAFE_CAST(REGEXP_EXTRACT(fatalities, r'Fatalities: (\d+)') AS INT64) AS fatalities,
    SAFE_CAST(REGEXP_EXTRACT(fatalities, r'Occupants: (\d+)') AS INT64) AS occupants,
    CAST(revised AS DATE) AS revised_on
  FROM `aviation.bronze.accidents`
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY revised_on DESC) = 1
) AS source
ON target.id = source.id
WHEN MATCHED AND source.revised_on > target.revised_on THEN UPDATE SET
  target.happened_on = source.happened_on,
  target.aircraft = source.aircraft,
  target.serial_number = source.serial_number,
  target.operator = source.operator,
  target.country = source.country,
  target.damage = source.damage,
  target.fatalities = source.fatalities,
  target.occupants = source.occupants,
  target.revised_on = source.revised_on
WHEN NOT MATCHED THEN INSERT ROW;
