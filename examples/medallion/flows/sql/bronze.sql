DECLARE defined BOOL DEFAULT EXISTS (
  SELECT 1 FROM `aviation.bronze.INFORMATION_SCHEMA.TABLES` WHERE table_name = 'accidents'
);

IF NOT defined THEN
  CREATE EXTERNAL TABLE `aviation.bronze.accidents`
  OPTIONS (format = 'PARQUET', uris = ['gs://aviation-raw/accidents/*.parquet']);
END IF;
