package ledger

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"strconv"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
)

// keyed makes hashes from which, without the key, no value can be guessed.
func keyed(key string, hash records.CellHash) records.CellHash {
	if key == "" {
		return hash
	}
	mac := hmac.New(sha256.New, []byte(key))
	return func(row int) uint64 {
		mac.Reset()
		mac.Write(binary.LittleEndian.AppendUint64([]byte("\x00starflow ledger"), hash(row)))
		return binary.LittleEndian.Uint64(mac.Sum(nil))
	}
}

// under is the progress for a reading whose hashes have a key. Rows that were noted under
// another cannot be recognised, so all up to the position count as loaded.
func (p Progress) under(key string, scale *cursor.Scale) (Progress, error) {
	mark := ""
	if key != "" {
		mark = strconv.FormatUint(keyed(key, func(int) uint64 { return 0 })(0)>>32, 16)
	}
	if mark == p.Key || !p.Remembers {
		p.Key = mark
		return p, nil
	}
	sealed := p.Sealed()
	sealed.Key = mark
	for name, position := range sealed.Groups {
		rows, err := decodeRows(scale, p.Groups[name].Seen)
		if err != nil {
			return p, err
		}
		for _, r := range rows {
			if r.point.Class == cursor.None {
				position.Nulls++
			}
		}
		sealed.Groups[name] = position
	}
	return sealed, nil
}
