package flows

import "github.com/starflow-etl/starflow/flows/model"

// The options and results of this package. Package model has their documentation.
type (
	Status          = model.Status
	Result          = model.Result
	NodeResult      = model.NodeResult
	ItemResult      = model.ItemResult
	SourceResult    = model.SourceResult
	HeldLog         = model.HeldLog
	Lack            = model.Lack
	Window          = model.Window
	Lookback        = model.Lookback
	SourceChanges   = model.SourceChanges
	Problem         = model.Problem
	Error           = model.Error
	Options         = model.Options
	Event           = model.Event
	Cluster         = model.Cluster
	Order           = model.Order
	Outline         = model.Outline
	PlannedNode     = model.PlannedNode
	PlannedDatabase = model.PlannedDatabase
	Sample          = model.Sample
	Column          = model.Column
	Reach           = model.Reach
	Comparison      = model.Comparison
	Difference      = model.Difference
	DifferentRow    = model.DifferentRow
	TableResult     = model.TableResult
	RowChanges      = model.RowChanges
	Trigger         = model.Trigger
	RunRecord       = model.RunRecord
	RunFilter       = model.RunFilter
	LogLine         = model.LogLine
	Freshness       = model.Freshness
)

// The statuses and the triggers.
const (
	Succeeded     = model.Succeeded
	Stopped       = model.Stopped
	Partial       = model.Partial
	Failed        = model.Failed
	Cancelled     = model.Cancelled
	Running       = model.Running
	Skipped       = model.Skipped
	Died          = model.Died
	Missed        = model.Missed
	FromCommand   = model.FromCommand
	FromStudio    = model.FromStudio
	FromRetry     = model.FromRetry
	FromReconcile = model.FromReconcile
	FromSchedule  = model.FromSchedule
)
