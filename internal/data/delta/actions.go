package delta

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"path/filepath"
	"strings"
)

// action is one line of a commit, or one row of a checkpoint.
type action struct {
	// CommitInfo may be any JSON.
	CommitInfo     json.RawMessage `json:"commitInfo,omitempty"`
	Protocol       *protocol       `json:"protocol,omitempty"`
	Metadata       *metadata       `json:"metaData,omitempty"`
	Add            *File           `json:"add,omitempty"`
	Remove         *removal        `json:"remove,omitempty"`
	Txn            *appVersion     `json:"txn,omitempty"`
	DomainMetadata *domain         `json:"domainMetadata,omitempty"`
	Sidecar        *sidecar        `json:"sidecar,omitempty"`
}

type metadata struct {
	ID          string `json:"id"`
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	Format      struct {
		Provider string            `json:"provider"`
		Options  map[string]string `json:"options"`
	} `json:"format"`
	SchemaString     string            `json:"schemaString"`
	PartitionColumns []string          `json:"partitionColumns"`
	CreatedTime      int64             `json:"createdTime,omitempty"`
	Configuration    map[string]string `json:"configuration"`
}

// File is a data file of a table, as its add action describes it.
type File struct {
	// Path is in the form of a URL, and mostly relative to the table's folder.
	Path             string             `json:"path"`
	PartitionValues  map[string]*string `json:"partitionValues"`
	Size             int64              `json:"size"`
	ModificationTime int64              `json:"modificationTime"`
	DataChange       bool               `json:"dataChange"`
	Stats            string             `json:"stats,omitempty"`
	Tags             map[string]*string `json:"tags,omitempty"`
	DeletionVector   *deletionVector    `json:"deletionVector,omitempty"`
	// ParsedStats is set only while a checkpoint that has them is read.
	ParsedStats json.RawMessage `json:"stats_parsed,omitempty"`
}

type removal struct {
	Path                 string             `json:"path"`
	DeletionTimestamp    int64              `json:"deletionTimestamp"`
	DataChange           bool               `json:"dataChange"`
	ExtendedFileMetadata bool               `json:"extendedFileMetadata"`
	PartitionValues      map[string]*string `json:"partitionValues,omitzero"`
	Size                 int64              `json:"size"`
	DeletionVector       *deletionVector    `json:"deletionVector,omitempty"`
}

// portable leaves out the partition values, which are optional, if one is NULL: delta-rs 1.5 fails on such a removal.
func (r removal) portable() *removal {
	for _, value := range r.PartitionValues {
		if value == nil {
			r.ExtendedFileMetadata, r.PartitionValues = false, nil
		}
	}
	return &r
}

type appVersion struct {
	AppID       string `json:"appId"`
	Version     int64  `json:"version"`
	LastUpdated *int64 `json:"lastUpdated,omitempty"`
}

type domain struct {
	Domain        string `json:"domain"`
	Configuration string `json:"configuration"`
	Removed       bool   `json:"removed"`
}

type sidecar struct {
	Path string `json:"path"`
}

// commitInfo is what writers commonly say of a commit.
type commitInfo struct {
	Timestamp         int64          `json:"timestamp"`
	InCommitTimestamp int64          `json:"inCommitTimestamp,omitempty"`
	Operation         string         `json:"operation"`
	Parameters        map[string]any `json:"operationParameters"`
	IsBlindAppend     bool           `json:"isBlindAppend"`
	EngineInfo        string         `json:"engineInfo,omitempty"`
	TxnID             string         `json:"txnId,omitempty"`
}

func infoOf(actions []action) (info commitInfo) {
	for _, a := range actions {
		if a.CommitInfo != nil {
			_ = json.Unmarshal(a.CommitInfo, &info) // a field of another type is left empty
		}
	}
	return info
}

func decodeActions(text []byte) (actions []action, err error) {
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var a action
		if err := decoder.Decode(&a); errors.Is(err, io.EOF) && len(actions) > 0 {
			return actions, nil
		} else if err != nil {
			return nil, err
		}
		actions = append(actions, a)
	}
}

func encodeActions(w io.Writer, actions []action) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, a := range actions {
		if err := encoder.Encode(a); err != nil {
			return err
		}
	}
	return nil
}

// decoded undoes the escapes of a path in the log.
func decoded(uri string) string {
	if plain, err := url.PathUnescape(uri); err == nil {
		return plain
	}
	return uri
}

// keyOf returns the key in the table's store of a path in its log.
func (t *Table) keyOf(uri string) (string, error) {
	key := decoded(uri)
	if local, ok := strings.CutPrefix(key, "file:"); ok {
		key = path.Clean(local)
	}
	key = strings.TrimPrefix(key, strings.TrimSuffix(filepath.ToSlash(t.Location()), "/")+"/")
	if strings.Contains(key, "://") || !filepath.IsLocal(key) {
		return "", fmt.Errorf("the table %s uses the file %s, and files outside a table's folder, as in a shallow clone, are not supported", t.Location(), uri)
	}
	return path.Clean(key), nil
}

func newUUID() string {
	var id [16]byte
	_, _ = rand.Read(id[:]) // it never fails
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80
	return uuidText(id[:])
}

func uuidText(id []byte) string {
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}
