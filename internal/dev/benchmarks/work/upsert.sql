BEGIN;
CREATE TEMPORARY TABLE stage (LIKE orders);
\copy stage FROM pstdin (FORMAT binary)
INSERT INTO orders SELECT * FROM stage
ON CONFLICT (id) DO UPDATE SET
    customer_id = excluded.customer_id, status = excluded.status, quantity = excluded.quantity,
    unit_price = excluded.unit_price, weight = excluded.weight, gift = excluded.gift,
    ordered_on = excluded.ordered_on, updated_at = excluded.updated_at, note = excluded.note;
COMMIT;
