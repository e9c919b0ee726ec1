COPY (
    SELECT region, ordered_on, count(*) AS orders, sum(quantity * unit_price) AS revenue
    FROM 'orders.parquet' JOIN 'customers.parquet' USING (customer_id)
    WHERE status <> 'returned' AND quantity > 1
    GROUP BY region, ordered_on
) TO 'result.parquet';
