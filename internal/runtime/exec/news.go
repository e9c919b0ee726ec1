package exec

import "slices"

// news is what a keyed sink has written. The rest of its rows were there already.
type news struct {
	rows int64
	// sources gave those rows. It is nil where that is not known.
	sources []string
}

// Wrote may be called for each of a sink's tables.
func (t *task) Wrote(rows int64, sources []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.news == nil {
		t.news = &news{sources: []string{}}
	}
	t.news.rows += rows
	if sources == nil && rows > 0 {
		t.news.sources = nil
	} else if t.news.sources != nil {
		t.news.sources = append(t.news.sources, sources...)
	}
}

// written counts the rows that a sink has inserted or changed.
func (t *task) written() int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.news == nil {
		return t.rows.Load()
	}
	return t.news.rows
}

// tookNews reports whether this node, or a sink below it, may have written a row of one of a reader's sources.
func (t *task) tookNews(reader *task, source string) bool {
	if len(t.out) > 0 {
		return slices.ContainsFunc(t.out, func(l *link) bool { return l.to.tookNews(reader, source) })
	}
	if t.news == nil || t.news.sources == nil {
		return true
	}
	// A step may have rewritten the names, or the rows may be another reader's.
	return slices.ContainsFunc(t.news.sources, func(name string) bool {
		_, isOwn := reader.sources[name]
		return name == source || !isOwn
	})
}
