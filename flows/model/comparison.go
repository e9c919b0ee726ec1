package model

// Comparison sets what a load would be given, were it to read everything, against what its table holds.
type Comparison struct {
	Node       string `json:"node"`
	SourceRows int64  `json:"source_rows"`
	TargetRows int64  `json:"target_rows"`
	// Unread names the sources that failed, and were left out.
	Unread      []string     `json:"unread,omitempty"`
	Differences []Difference `json:"differences"`
}

// Difference is one figure of one source's day on which the two sides disagree.
type Difference struct {
	Source string `json:"source,omitempty"`
	Day    string `json:"day,omitempty"`
	// Measure is "rows", or "sum(column)".
	Measure  string `json:"measure"`
	InSource string `json:"in_source"`
	InTarget string `json:"in_target"`
}
