import polars as pl

(
    pl.scan_parquet("orders.parquet")
    .filter((pl.col("status") != "returned") & (pl.col("quantity") > 1))
    .join(pl.scan_parquet("customers.parquet"), on="customer_id")
    .group_by("region", "ordered_on")
    .agg(orders=pl.len(), revenue=(pl.col("quantity") * pl.col("unit_price")).sum())
    .sink_parquet("result.parquet")
)
