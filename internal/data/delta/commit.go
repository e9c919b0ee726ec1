package delta

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
)

// Commit makes the new version, and returns its number. With no change it makes
// none. Its error wraps [ErrConflict] if another writer was in the way.
func (tx *Tx) Commit(ctx context.Context, operation string) (version int64, err error) {
	if tx.columns == nil {
		return 0, tx.table.missing()
	} else if tx.changesNothing() {
		return tx.checked, nil
	}
	if version, err = tx.commit(ctx, operation); err != nil {
		return 0, err
	}
	tx.table.deleteLedger(ctx, tx.expired)
	if err := tx.table.checkpointIfDue(ctx, &tx.definition, version); err != nil {
		tx.table.env.Logger.Warn(fmt.Sprintf("version %d of %s was committed, but has no checkpoint: %v", version, tx.table.Location(), err))
	}
	return version, nil
}

func (tx *Tx) commit(ctx context.Context, operation string) (int64, error) {
	t := tx.table
	// A vacuum that was forced to keep nothing takes the files of a writer at work for leftovers.
	err := inParallel(ctx, tx.added, func(ctx context.Context, _ int, f *File) error {
		_, err := t.store.Stat(ctx, decoded(f.Path))
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("a new file of %s has gone before its commit: %w", t.Location(), err)
	}
	for taken := int64(-1); ; {
		if err := tx.catchUp(ctx); err != nil {
			return 0, err
		}
		if err := tx.writeLedger(ctx); err != nil {
			return 0, err
		}
		version := tx.checked + 1
		if version == taken {
			return 0, fmt.Errorf("%s is taken, and cannot be read", t.store.Location(logKey(version, "json")))
		}
		var text bytes.Buffer
		if err := encodeActions(&text, tx.actions(operation)); err != nil {
			return 0, err
		}
		tx.mayShow = true
		err := t.store.PutIfAbsent(ctx, logKey(version, "json"), &text)
		if err == nil {
			return version, nil
		}
		// The write may have arrived and its reply been lost.
		switch found, _, unread := t.readCommit(context.WithoutCancel(ctx), version); {
		case unread == nil && infoOf(found).TxnID == tx.id:
			return version, nil
		case unread != nil:
			return 0, fmt.Errorf("committing version %d of %s: %w", version, t.Location(), err)
		}
		tx.mayShow, taken = false, version
	}
}

// catchUp checks the commits that have been made since the transaction last looked.
func (tx *Tx) catchUp(ctx context.Context) error {
	t := tx.table
	conflict := func(what string) error { return fmt.Errorf("%w %s: %s", ErrConflict, t.Location(), what) }
	if tx.Base != nil && tx.Base.digest != nil {
		_, text, err := t.readCommit(ctx, tx.Base.Version)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		} else if sha256.Sum256(text) != *tx.Base.digest {
			return conflict("it was dropped")
		}
	}
	for ; ; tx.checked++ {
		actions, _, err := t.readCommit(ctx, tx.checked+1)
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		if what := tx.clash(actions); what != "" {
			return conflict(fmt.Sprintf("version %d %s", tx.checked+1, what))
		}
		for _, a := range actions {
			if a.Txn != nil && a.Txn.AppID == ledgerApp {
				tx.ledger = a.Txn.Version
			}
		}
	}
}

// clash says how another writer's commit conflicts with this one, or "" if it does not.
func (tx *Tx) clash(actions []action) string {
	info := infoOf(actions)
	if tx.Base == nil || info.Operation == dropOperation {
		return "created or dropped it"
	}
	removing := map[string]bool{}
	for i := range tx.removed {
		removing[decoded(tx.Base.Files[i].Path)] = true
	}
	appended := info.IsBlindAppend || info.Operation == "WRITE" && info.Parameters["mode"] == "Append"
	ignored := tx.ignoresAppends && appended && !tx.redefines()
	for _, a := range actions {
		switch {
		case a.Protocol != nil || a.Metadata != nil:
			return "changed its columns or its properties"
		case a.Remove != nil && (removing[decoded(a.Remove.Path)] || a.Remove.DataChange && tx.dependent):
			return "removed rows or moved them"
		case a.Add != nil && a.Add.DataChange && tx.dependent && !ignored:
			return "added rows"
		}
	}
	return ""
}

func (tx *Tx) actions(operation string) []action {
	now := tx.table.env.Clock().UnixMilli()
	info, _ := json.Marshal(commitInfo{ // of texts and numbers, so it cannot fail
		Timestamp: now, Operation: operation, Parameters: tx.parameters, EngineInfo: "Starflow", TxnID: tx.id,
		IsBlindAppend: !tx.dependent && len(tx.removed) == 0,
	})
	actions := []action{{CommitInfo: info}}
	if tx.Base == nil || !reflect.DeepEqual(tx.protocol, tx.Base.protocol) {
		actions = append(actions, action{Protocol: &tx.protocol})
	}
	if tx.redefines() {
		actions = append(actions, action{Metadata: &tx.metadata})
	}
	for _, i := range slices.Sorted(maps.Keys(tx.removed)) {
		f := tx.Base.Files[i]
		actions = append(actions, action{Remove: removal{
			Path: f.Path, DeletionTimestamp: now, DataChange: !tx.rearranges, DeletionVector: f.DeletionVector,
			ExtendedFileMetadata: true, PartitionValues: cloneOrEmpty(f.PartitionValues), Size: f.Size,
		}.portable()})
	}
	if tx.written != 0 {
		actions = append(actions, action{Txn: &appVersion{AppID: ledgerApp, Version: tx.written}})
	}
	for _, f := range tx.added {
		actions = append(actions, action{Add: f})
	}
	return actions
}
