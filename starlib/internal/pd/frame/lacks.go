package frame

// The public attributes that pandas has and we lack, each between spaces.
const (
	frameLacks = " align asof at_time attrs boxplot combine compare corr corrwith cov dot ewm flags" +
		" from_arrow hist isetitem kurt kurtosis memory_usage plot reindex_like" +
		" sample sem set_flags skew slice_shift sparse style swapaxes to_clipboard to_excel to_feather to_hdf to_html to_iceberg" +
		" to_latex to_markdown to_orc to_parquet to_pickle to_sql to_stata to_xarray to_xml "
	seriesLacks = " T align at_time attrs autocorr compare corr cov divmod ewm" +
		" flags from_arrow hist kurt kurtosis list memory_usage nbytes plot rdivmod reindex_like" +
		" sample sem set_flags skew slice_shift sparse struct swapaxes to_clipboard" +
		" to_excel to_hdf to_latex to_markdown to_pickle to_sql to_xarray transpose "
	indexLacks = " T add_categories as_ordered as_unordered asi8 asof asof_locs categories codes dtypes" +
		" equal_levels factorize freq freqstr from_arrays from_fields from_frame from_ordinals from_product from_range" +
		" from_tuples get_indexer_for get_indexer_non_unique get_loc_level get_locs get_slice_bound groupby" +
		" identical infer_objects inferred_freq inferred_type is_ is_full join levels levshape mean median memory_usage" +
		" nanoseconds nbytes ordered putmask ravel reindex remove_categories remove_unused_categories remove_unused_levels" +
		" rename_categories reorder_categories reorder_levels resolution set_categories set_codes set_levels" +
		" slice_indexer slice_locs sortlevel start std step stop sum to_pytimedelta transpose" +
		" truncate view" +
		" format is_all_dates is_boolean is_categorical is_floating is_integer is_interval is_numeric is_object to_native_types " // removed
	groupByLacks = " boxplot corr corrwith cov dtype ewm expanding hist is_monotonic_decreasing is_monotonic_increasing" +
		" keys kurt level ndim ohlc plot resample rolling sample sem skew take "
	rollingLacks = " agg aggregate apply center closed corr count cov first kurt last method min_periods ndim nunique obj on pipe" +
		" quantile rank sem skew std step var win_type window "
	arrayLacks = " T add_categories argpartition as_ordered as_unit as_unordered asi8 base byteswap categories ceil" +
		" check_for_ordered choose clip codes compress conj conjugate ctypes cumprod data date day day_name day_of_week" +
		" day_of_year dayofweek dayofyear days_in_month daysinmonth delete describe device diagonal dot dropna dump dumps" +
		" duplicated equals factorize fill fillna flags flat floor freq freqstr from_codes getfield hour imag inferred_freq" +
		" insert interpolate is_leap_year is_month_end is_month_start is_normalized is_quarter_end is_quarter_start" +
		" is_year_end is_year_start isin isna isnull isocalendar itemsize mT map median memory_usage microsecond minute month" +
		" month_name nanosecond nbytes nonzero normalize notna notnull ordered partition put quarter real remove_categories" +
		" remove_unused_categories rename_categories reorder_categories reshape resize resolution second" +
		" set_categories set_ordered setfield setflags shift sort_values squeeze strftime strides swapaxes take time timetz" +
		" to_device to_julian_date to_numpy to_period to_pydatetime tobytes tofile trace transpose tz tz_convert tz_localize" +
		" tzinfo unique unit value_counts view weekday year "
)
