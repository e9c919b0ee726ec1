package delta

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// checkpointColumns are the parts of a checkpoint that [action] holds, but for
// sidecars. The further members of add each end in a comma.
func checkpointColumns(ofAdd string) string {
	return `txn STRUCT(appId VARCHAR, version BIGINT, lastUpdated BIGINT),
	"add" STRUCT(path VARCHAR, partitionValues ` + textMap + `, size BIGINT, modificationTime BIGINT, dataChange BOOLEAN,
		stats VARCHAR, ` + ofAdd + `tags ` + textMap + `, ` + vectorColumn + `),
	remove STRUCT(path VARCHAR, deletionTimestamp BIGINT, dataChange BOOLEAN, extendedFileMetadata BOOLEAN,
		partitionValues ` + textMap + `, size BIGINT, ` + vectorColumn + `),
	metaData STRUCT(id VARCHAR, name VARCHAR, description VARCHAR, format STRUCT(provider VARCHAR, options ` + textMap + `),
		schemaString VARCHAR, partitionColumns VARCHAR[], configuration ` + textMap + `, createdTime BIGINT),
	protocol STRUCT(minReaderVersion INTEGER, minWriterVersion INTEGER, readerFeatures VARCHAR[], writerFeatures VARCHAR[]),
	domainMetadata STRUCT(domain VARCHAR, configuration VARCHAR, removed BOOLEAN)`
}

const (
	textMap      = "MAP(VARCHAR, VARCHAR)"
	vectorColumn = `deletionVector STRUCT(storageType VARCHAR, pathOrInlineDv VARCHAR, "offset" INTEGER, sizeInBytes INTEGER, cardinality BIGINT)`
)

// readCheckpoint visits the actions of a checkpoint's files, and of their sidecars.
func (t *Table) readCheckpoint(ctx context.Context, keys []string, apply func(action)) error {
	var sidecars []string
	visit := func(a action) {
		if apply(a); a.Sidecar != nil {
			sidecars = append(sidecars, path.Join(logFolder, "_sidecars", path.Base(decoded(a.Sidecar.Path))))
		}
	}
	for _, key := range keys {
		if err := t.readCheckpointFile(ctx, key, visit); err != nil {
			return err
		}
	}
	for _, key := range sidecars {
		if err := t.readCheckpointFile(ctx, key, apply); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) readCheckpointFile(ctx context.Context, key string, apply func(action)) error {
	if strings.HasSuffix(key, ".json") {
		actions, _, err := t.readActions(ctx, key)
		for _, a := range actions {
			apply(a)
		}
		return err
	}
	local, err := t.store.Local(ctx, key)
	if err == nil {
		// A struct is cast by name, so this drops what is unknown and fills in what is absent.
		sql := fmt.Sprintf("SELECT to_json(CAST(t AS STRUCT(%s, sidecar STRUCT(path VARCHAR)))) FROM %s t", checkpointColumns("stats_parsed JSON, "), readParquet(local))
		err = t.env.each(ctx, sql, func(row []any) error {
			var a action
			err := json.Unmarshal([]byte(row[0].(string)), &a)
			apply(a)
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("reading the checkpoint %s: %w", t.store.Location(key), err)
	}
	return nil
}

// checkpointIfDue writes the checkpoint of a version that has just been committed.
func (t *Table) checkpointIfDue(ctx context.Context, d *definition, version int64) error {
	if version == 0 || version%int64(max(1, d.number("delta.checkpointInterval", 10))) != 0 {
		return nil
	}
	s, err := t.At(ctx, version)
	if err != nil {
		return err
	}
	actions, err := s.state()
	if err != nil {
		return err
	}
	lines, parquet := t.env.scratch(), t.env.scratch()
	defer os.Remove(lines)
	defer os.Remove(parquet)
	if err := writeFile(lines, func(w *bufio.Writer) error { return s.encodeState(w, actions) }); err != nil {
		return err
	}
	ofAdd := ""
	if s.enabled(statsAsStruct) {
		ofAdd = s.parsedColumns()
	}
	structure, _ := json.Marshal("STRUCT(" + checkpointColumns(ofAdd) + ")") // a text cannot fail
	sql := fmt.Sprintf("SELECT unnest(json_transform(json, %s)) FROM read_ndjson_objects(%s, hive_partitioning = false)", engine.Text(string(structure)), pathList(lines))
	if err := t.env.copy(ctx, sql, parquet, ""); err != nil {
		return err
	}
	if err := t.store.Move(ctx, logKey(version, "checkpoint.parquet"), parquet); err != nil {
		return err
	}
	hint := fmt.Appendf(nil, `{"version":%d,"size":%d}`, version, len(actions))
	return t.store.Put(ctx, logFolder+"/_last_checkpoint", bytes.NewReader(hint))
}

// encodeState writes the rows of a checkpoint as lines of JSON.
func (s *Snapshot) encodeState(w io.Writer, actions []action) error {
	if !s.enabled(statsAsStruct) {
		return encodeActions(w, actions)
	}
	encoder := json.NewEncoder(w)
	for _, a := range actions {
		var row any = a
		if a.Add != nil {
			file, err := s.parsed(a.Add)
			if err != nil {
				return err
			}
			row = map[string]any{"add": file}
		}
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	return nil
}

// retention is how long a removed file is kept for readers of older versions.
func (d *definition) retention() (time.Duration, error) {
	return d.duration("delta.deletedFileRetentionDuration", 7*24*time.Hour)
}

// state returns the actions that make up the snapshot.
func (s *Snapshot) state() ([]action, error) {
	retention, err := s.retention()
	if err != nil {
		return nil, err
	}
	actions := []action{{Protocol: &s.protocol}, {Metadata: &s.metadata}}
	for _, app := range s.apps {
		actions = append(actions, action{Txn: app})
	}
	for _, d := range s.domains {
		actions = append(actions, action{DomainMetadata: d})
	}
	for _, f := range s.Files {
		kept := *f
		kept.DataChange, kept.PartitionValues = false, cloneOrEmpty(f.PartitionValues)
		actions = append(actions, action{Add: &kept})
	}
	expired := s.table.env.Clock().Add(-retention).UnixMilli()
	for _, key := range slices.Sorted(maps.Keys(s.tombstones)) {
		if kept := *s.tombstones[key]; kept.DeletionTimestamp > expired {
			kept.DataChange = false
			actions = append(actions, action{Remove: kept.portable()})
		}
	}
	return actions, nil
}

// writeFile makes a local file.
func writeFile(path string, write func(*bufio.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	return errors.Join(write(w), w.Flush(), file.Close())
}
