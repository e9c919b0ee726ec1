package ledger

// Rival is another reading of the same target, which may be this one under another name.
type Rival struct {
	Progress Progress
	// ByLabel means that a row counts as the same even if some values differ.
	ByLabel bool
	// Err is the reading's error if it gives all the rows at the rival's position.
	Err error
}

type rivalRows struct {
	Rival
	// left are those of its rows that have not come.
	left map[uint64]bool
}

func rowsOfRivals(rules Rules) (all []*rivalRows, err error) {
	for _, rival := range rules.Rivals {
		rows := &rivalRows{rival, map[uint64]bool{}}
		for _, position := range rival.Progress.Groups {
			known, err := decodeRows(rules.Scale, position.Seen)
			if err != nil {
				return nil, err
			}
			for _, r := range known {
				if rules.Scale.Compare(r.point, rules.Scale.Point(position.At.Any)) == 0 {
					rows.left[rows.key(r)] = true
				}
			}
		}
		all = append(all, rows)
	}
	return all, nil
}

func (r *rivalRows) key(row row) uint64 {
	if r.ByLabel {
		return row.label
	}
	return row.hash
}

// meet fails once the last of the rival's rows has come.
func (r *rivalRows) meet(row row) error {
	key := r.key(row)
	if r.left[key] && len(r.left) == 1 {
		return r.Err
	}
	delete(r.left, key)
	return nil
}
