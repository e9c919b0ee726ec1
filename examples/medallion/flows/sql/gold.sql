CREATE OR REPLACE TABLE `aviation.gold.decades` AS
SELECT
  DIV(EXTRACT(YEAR FROM happened_on), 10) * 10 AS decade,
  COUNT(*) AS accidents,
  COUNTIF(damage = 'Destroyed') AS destroyed,
  SUM(fatalities) AS fatalities,
  ROUND(1 - SAFE_DIVIDE(SUM(fatalities), SUM(occupants)), 3) AS survival_rate
FROM `aviation.silver.accidents`
GROUP BY decade
ORDER BY decade;
