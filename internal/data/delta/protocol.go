package delta

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// protocol says what a table asks of its readers and writers.
type protocol struct {
	Reader         int      `json:"minReaderVersion"`
	Writer         int      `json:"minWriterVersion"`
	ReaderFeatures []string `json:"readerFeatures,omitzero"`
	WriterFeatures []string `json:"writerFeatures,omitzero"`
}

// readerFeatures may be on a table that is read. A variant column is refused by its type.
func readerFeatures() []string {
	return []string{
		"columnMapping", "deletionVectors", "timestampNtz", "v2Checkpoint", "vacuumProtocolCheck",
		"typeWidening", "typeWidening-preview", "variantType", "variantType-preview", "variantShredding", "variantShredding-preview",
	}
}

// legacyFeatures are those that a writer version below 7 implies.
func legacyFeatures(version int) []string {
	added := [][]string{2: {"appendOnly", "invariants"}, 3: {"checkConstraints"}, 4: {"changeDataFeed", "generatedColumns"}, 5: {"columnMapping"}, 6: {"identityColumns"}}
	return slices.Concat(added[:min(max(version, 0), 6)+1]...)
}

func unsupported(features, known []string) error {
	unknown := slices.DeleteFunc(slices.Clone(features), func(name string) bool { return slices.Contains(known, name) })
	switch len(unknown) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("the table feature %s is not supported", unknown[0])
	}
	return fmt.Errorf("the table features %s are not supported", strings.Join(unknown, ", "))
}

func (p protocol) checkReadable() error {
	if p.Reader > 3 {
		return fmt.Errorf("it needs a reader of version %d (minReaderVersion), and 3 is the newest supported", p.Reader)
	}
	return unsupported(p.ReaderFeatures, readerFeatures())
}

// checkWritable refuses the features whose mere presence binds a writer.
func (p protocol) checkWritable() error {
	if p.Writer > 7 {
		return fmt.Errorf("it needs a writer of version %d (minWriterVersion), and 7 is the newest supported", p.Writer)
	}
	return unsupported(p.WriterFeatures, slices.Concat(readerFeatures(), legacyFeatures(6), []string{"domainMetadata", "allowColumnDefaults", "inCommitTimestamp"}))
}

// with returns the protocol with a feature for readers and writers.
func (p protocol) with(feature string) protocol {
	if slices.Contains(p.ReaderFeatures, feature) {
		return p
	}
	if p.Writer < 7 {
		p.WriterFeatures = legacyFeatures(p.Writer)
	}
	if p.Reader < 3 && slices.Contains(p.WriterFeatures, "columnMapping") {
		p.ReaderFeatures = []string{"columnMapping"}
	}
	return protocol{3, 7, append(slices.Clone(p.ReaderFeatures), feature), append(slices.Clone(p.WriterFeatures), feature)}
}

// checkWritable refuses a table that has in use a feature which no write honours.
func (d *definition) checkWritable() error {
	err := d.protocol.checkWritable()
	refuse := func(feature, where string) {
		if err == nil {
			err = fmt.Errorf("the table feature %s is not supported (%s)", feature, where)
		}
	}
	for _, property := range slices.Sorted(maps.Keys(d.metadata.Configuration)) {
		if name, ok := strings.CutPrefix(property, "delta.constraints."); ok {
			refuse("checkConstraints", "the CHECK constraint "+name)
		}
	}
	if d.enabled("delta.enableInCommitTimestamps") {
		refuse("inCommitTimestamp", "delta.enableInCommitTimestamps is true")
	}
	marks := [][2]string{
		{"delta.invariants", "invariants"}, {"delta.generationExpression", "generatedColumns"},
		{"delta.identity.start", "identityColumns"}, {"CURRENT_DEFAULT", "allowColumnDefaults"},
	}
	visitFields(d.columns, func(f field) {
		for _, mark := range marks {
			if f.Metadata[mark[0]] != nil {
				refuse(mark[1], fmt.Sprintf("column %q has %s", f.Name, mark[0]))
			}
		}
		if f.Type.kind == voidKind && err == nil {
			err = fmt.Errorf("the type void of column %q is not supported", f.Name)
		}
	})
	return err
}

// checkRemovable refuses to take rows from a table that allows only appends.
func (d *definition) checkRemovable() error {
	switch {
	case d.enabled("delta.appendOnly"):
		return errors.New("it has the table feature appendOnly (delta.appendOnly is true), so its rows cannot be changed or removed")
	case d.enabled("delta.enableChangeDataFeed"):
		return errors.New("the table feature changeDataFeed is supported only for appends (delta.enableChangeDataFeed is true)")
	}
	return nil
}
