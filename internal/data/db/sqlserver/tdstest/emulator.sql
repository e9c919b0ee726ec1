-- What the emulated server needs of SQL Server's catalog, collations and functions.
CREATE SCHEMA dbo;
CREATE SCHEMA sys;
CREATE SCHEMA tsql;
CREATE SEQUENCE tsql.row_versions;

CREATE COLLATION tsql."SQL_Latin1_General_CP1_CI_AS" (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE COLLATION tsql."Latin1_General_100_BIN2" FROM "C";
CREATE COLLATION tsql."Latin1_General_BIN" FROM "C";

CREATE PROCEDURE tsql.ensure_type(declaration text, definition text) LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(0, 0);
  IF NOT EXISTS (SELECT FROM pg_type WHERE typname = declaration AND typnamespace = 'tsql'::regnamespace) THEN
    EXECUTE format('CREATE DOMAIN tsql.%I AS %s', declaration, definition);
  END IF;
END $$;

-- The T-SQL declaration of a PostgreSQL type.
CREATE FUNCTION tsql.declaration(kind oid, modifier int) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT CASE WHEN typtype = 'd' THEN typname::text ELSE CASE typname
    WHEN 'bool' THEN 'bit' WHEN 'int2' THEN 'smallint' WHEN 'int4' THEN 'int' WHEN 'int8' THEN 'bigint' WHEN 'oid' THEN 'bigint'
    WHEN 'float4' THEN 'real' WHEN 'float8' THEN 'float' WHEN 'numeric' THEN replace(format_type(kind, modifier), 'numeric', 'decimal')
    WHEN 'date' THEN 'date' WHEN 'time' THEN 'time(6)' WHEN 'timestamp' THEN 'datetime2(6)' WHEN 'timestamptz' THEN 'datetimeoffset(6)'
    WHEN 'uuid' THEN 'uniqueidentifier' WHEN 'bytea' THEN 'varbinary(max)' ELSE 'nvarchar(max)' END END
  FROM pg_type WHERE oid = kind $$;

CREATE FUNCTION tsql.result_type(relation oid, number int, kind oid, modifier int) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT coalesce((SELECT tsql.declaration(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = relation AND attnum = number),
                  tsql.declaration(kind, modifier)) $$;

CREATE FUNCTION tsql.bytes(text) RETURNS bytea LANGUAGE sql STABLE AS $$ SELECT convert_to($1, 'UTF8') $$;
CREATE FUNCTION tsql.bytes(bytea) RETURNS bytea LANGUAGE sql STABLE AS $$ SELECT $1 $$;
CREATE OPERATOR tsql.+ (LEFTARG = bytea, RIGHTARG = bytea, FUNCTION = byteacat);
CREATE FUNCTION tsql.in_code_page(text) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT regexp_replace($1 COLLATE "C", '[^\u0001-\u00ff€]', '?', 'g') $$;
CREATE FUNCTION tsql.greater(bytea, bytea) RETURNS bytea LANGUAGE sql STRICT AS $$ SELECT greatest($1, $2) $$;
CREATE AGGREGATE tsql.max(bytea) (SFUNC = tsql.greater, STYPE = bytea);

CREATE FUNCTION tsql.schema_name() RETURNS text LANGUAGE sql STABLE AS $$ SELECT 'dbo' $$;
CREATE FUNCTION tsql.datalength(text) RETURNS int LANGUAGE sql STABLE AS $$ SELECT 2 * length($1) $$;
CREATE FUNCTION tsql.object_id(text) RETURNS oid LANGUAGE sql STABLE AS $$
  SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE '[' || replace(n.nspname, ']', ']]') || '].[' || replace(c.relname, ']', ']]') || ']' = $1 $$;
CREATE FUNCTION tsql.object_name(oid) RETURNS text LANGUAGE sql STABLE AS $$ SELECT relname::text FROM pg_class WHERE oid = $1 $$;
CREATE FUNCTION tsql.object_schema_name(oid) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT nspname::text FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = $1 $$;
CREATE FUNCTION tsql.db_id() RETURNS int LANGUAGE sql STABLE AS $$ SELECT 1 $$;
CREATE FUNCTION tsql.col_name(oid, int) RETURNS text LANGUAGE sql STABLE AS $$ SELECT attname::text FROM pg_attribute WHERE attrelid = $1 AND attnum = $2 $$;
CREATE FUNCTION tsql.type_name(int) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT replace(split_part(tsql.declaration($1, -1), '(', 1), 'rowversion', 'timestamp') $$;
CREATE FUNCTION tsql.columnproperty(oid, text, text) RETURNS int LANGUAGE sql STABLE AS $$ SELECT 0 $$;

CREATE VIEW sys.schemas AS SELECT oid AS schema_id, nspname::text AS name FROM pg_namespace
  WHERE nspname NOT LIKE 'pg\_%' AND nspname NOT IN ('sys', 'tsql', 'information_schema');
CREATE VIEW sys.objects AS SELECT oid AS object_id, relnamespace AS schema_id, relname::text AS name,
  CASE relkind WHEN 'r' THEN 'U' WHEN 'v' THEN 'V' END AS type FROM pg_class;
CREATE VIEW sys.columns AS
  SELECT a.attrelid AS object_id, a.attname::text AS name, a.attnum AS column_id, a.atttypid::int AS system_type_id, a.atttypid::int AS user_type_id,
    CASE WHEN d LIKE '%(max)' THEN -1 WHEN d LIKE 'n%char%' THEN 2 * first ELSE coalesce(first, 0) END AS max_length,
    coalesce(first, 0) AS "precision", coalesce(substring(d FROM '(\d+)\)')::int, 0) AS scale,
    CASE WHEN d ~ 'char|text' THEN o.collname::text END AS collation_name,
    (NOT a.attnotnull)::int AS is_nullable, (a.attidentity <> '')::int AS is_identity, (a.attgenerated <> '')::int AS is_computed,
    a.atthasdef::int AS default_object_id
  FROM pg_attribute a LEFT JOIN pg_collation o ON o.oid = a.attcollation,
    tsql.declaration(a.atttypid, a.atttypmod) AS d, LATERAL (SELECT substring(d FROM '\((\d+)')::int AS first) AS argument
  WHERE a.attnum > 0 AND NOT a.attisdropped;
CREATE VIEW sys.indexes AS SELECT indrelid AS object_id, indexrelid AS index_id, indisunique::int AS is_unique,
  (indpred IS NOT NULL)::int AS has_filter, 0 AS is_disabled, 'CLUSTERED' AS type_desc FROM pg_index;
CREATE VIEW sys.index_columns AS SELECT indrelid AS object_id, indexrelid AS index_id, k.column_id::int, k.key_ordinal, 0 AS is_descending_key
  FROM pg_index, unnest(indkey) WITH ORDINALITY AS k (column_id, key_ordinal);
CREATE VIEW sys.foreign_keys AS SELECT oid AS object_id, conname::text AS name, conrelid AS parent_object_id, confrelid AS referenced_object_id,
  0 AS is_disabled FROM pg_constraint WHERE contype = 'f';
CREATE VIEW sys.foreign_key_columns AS SELECT oid AS constraint_object_id, k.constraint_column_id, k.parent_column_id::int, k.referenced_column_id::int
  FROM pg_constraint, unnest(conkey, confkey) WITH ORDINALITY AS k (parent_column_id, referenced_column_id, constraint_column_id);
CREATE VIEW sys.databases AS SELECT 1 AS database_id, 1 AS snapshot_isolation_state;
CREATE VIEW sys.key_constraints AS SELECT conname::text AS name, conrelid AS parent_object_id, conindid AS unique_index_id,
  'PK' AS type, (conname LIKE '%\_pkey')::int AS is_system_named FROM pg_constraint WHERE contype = 'p';

-- SQL Server alters no column of a primary key, and only the size of one that has a default or an index.
CREATE FUNCTION tsql.may_alter(relation regclass, name text, new_type text) RETURNS bool LANGUAGE sql STABLE AS $$
  SELECT NOT EXISTS (SELECT FROM pg_index WHERE indrelid = relation AND attnum = ANY (indkey) AND (indisprimary OR NOT same OR new_type !~ 'var'))
    AND (same OR NOT atthasdef)
  FROM pg_attribute, LATERAL (SELECT tsql.type_name(atttypid::int) = new_type AS same) AS kind WHERE attrelid = relation AND attname = name $$;

-- A datetime counts in steps of 1/300 s, and a conversion gives a step's exact value: .003 becomes .003333.
CREATE FUNCTION tsql.has_ticks(relation regclass, name text) RETURNS bool LANGUAGE sql STABLE AS $$
  SELECT tsql.type_name(atttypid::int) = 'datetime' FROM pg_attribute WHERE attrelid = relation AND attname = name $$;
CREATE FUNCTION tsql.exact_tick(at timestamp) RETURNS timestamp LANGUAGE sql IMMUTABLE AS $$
  SELECT date_trunc('minute', at) + round(extract(second FROM at) * 300) / 300 * interval '1 second' $$;
CREATE FUNCTION tsql.min_active_rowversion() RETURNS bytea LANGUAGE sql AS $$ SELECT int8send(last_value + 1) FROM tsql.row_versions $$;
