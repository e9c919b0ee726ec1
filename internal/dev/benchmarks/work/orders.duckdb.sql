-- The rows of orders.postgres.sql, and their customers, as Parquet files. Set the variable rows first.
COPY (
    SELECT n AS id,
           (n * 7919 % 100003)::int AS customer_id,
           ['open', 'paid', 'shipped', 'returned'][n % 4 + 1] AS status,
           (n % 9 + 1)::int AS quantity,
           (n * 31 % 99991 * 0.01)::decimal(12, 2) AS unit_price,
           CASE WHEN n % 11 <> 0 THEN n % 5003 / 7 END AS weight,
           n % 13 = 0 AS gift,
           date '2024-01-01' + (n % 1000)::int AS ordered_on,
           timestamp '2024-01-01' + to_milliseconds(n * 1500) AS updated_at,
           CASE WHEN n % 5 <> 0 THEN 'entrega São João ' || md5(n::text) END AS note
    FROM generate_series(1, getvariable('rows')) AS t(n)
) TO 'orders.parquet';
COPY (SELECT n::int AS customer_id, 'region ' || n % 27 AS region FROM range(100003) AS t(n)) TO 'customers.parquet';
