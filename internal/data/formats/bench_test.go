package formats

import (
	"os"
	"testing"
)

func BenchmarkFormats(b *testing.B) {
	const sql = `SELECT i AS id, 'customer ' || i % 1000 AS name, (i % 9973 * 0.25)::DECIMAL(12,2) AS amount,
		DATE '2024-01-01' + (i % 700)::INT AS day, make_timestamp(i * 1000000) AS seen FROM range(200000) r(i)`
	f := newFixture(b)
	for _, format := range []Format{CSV, JSONLines, Parquet} {
		target := Target{Format: format, Path: "rows." + string(format)}
		b.Run("write "+string(format), func(b *testing.B) {
			for b.Loop() {
				expect(b, "write", f.write(target, f.query(sql)), "ok")
			}
		})
		b.Run("read "+string(format), func(b *testing.B) {
			info, err := os.Stat(f.path(target.Path))
			if err != nil {
				b.Skip("the benchmark that writes the file has not run")
			}
			for b.SetBytes(info.Size()); b.Loop(); {
				rows, err := Read(b.Context(), f.Env, format, f.path(target.Path), ReadOptions{})
				if err != nil {
					b.Fatal(err)
				}
				for rows.Next() {
					continue
				}
				rows.Release()
			}
		})
	}
}
