package web

import "github.com/starflow-etl/starflow/nodes"

type paging struct {
	Type       string `field:"type,required" options:"link|cursor|offset|page|none" doc:"What leads to the next page: its address, a token, the count of rows so far, or its number. none reads the first page alone."`
	Next       string `field:"next" doc:"Where a reply has the link or the cursor, such as meta.next. For a link the default is the Link header."`
	Header     string `field:"header" doc:"A reply's header that has it, instead."`
	Param      string `field:"param" doc:"The parameter that takes the cursor, the offset or the number. The default is the type's name."`
	In         string `field:"in" options:"query|body" doc:"Where the parameters go. The default is the query."`
	Start      any    `field:"start" doc:"The parameter's first value. The default is 0 for an offset, 1 for a page, and none for a cursor."`
	Size       int    `field:"size" doc:"How many rows to ask for in each page."`
	SizeParam  string `field:"size_param" doc:"The parameter that takes size. The default is limit."`
	HasMore    string `field:"has_more" doc:"Where a reply says whether another page follows."`
	Total      string `field:"total" doc:"Where a reply says how many rows there are in all. Ending with fewer is an error."`
	TotalPages string `field:"total_pages" doc:"Where a reply says how many pages there are in all. Ending with fewer is an error."`
	EmptyPages int    `field:"empty_pages" doc:"For a link or a cursor: how many pages in a row with no rows are taken for the end. The default is 50."`
	MaxPages   int    `field:"max_pages" doc:"Needing more pages than this is an error."`
}

// The types of paging.
const byLink, byCursor, byOffset, byPage, onePage = "link", "cursor", "offset", "page", "none"

func (p paging) counts() bool { return p.Type == byOffset || p.Type == byPage }

func (p paging) check(report nodes.Report, hasBody bool) {
	_, isWhole := p.Start.(int64)
	switch {
	case p.Type == byCursor && p.Next == "" && p.Header == "":
		report.Errorf("paging", "paging by cursor needs next\nset it to where a reply has the cursor, such as meta.next_cursor")
	case p.Next != "" && p.Header != "":
		report.Errorf("paging", "paging: give next or header, not both")
	case p.counts() && p.Next+p.Header != "":
		report.Errorf("paging", "paging by %s has no use for next or header", p.Type)
	case p.Type == byLink && (p.Param != "" || p.Start != nil):
		report.Errorf("paging", "paging by link has no use for param or start")
	case p.counts() && p.Start != nil && !isWhole:
		report.Errorf("paging", "paging: start must be a whole number")
	case p.SizeParam != "" && p.Size == 0:
		report.Errorf("paging", "paging: size_param needs size")
	case p.Size < 0 || p.EmptyPages < 0 || p.MaxPages < 1:
		report.Errorf("paging", "paging: size, empty_pages and max_pages must be above zero")
	case p.In == "body" && !hasBody:
		report.Errorf("paging", "paging in the body needs a body or a form, even if it is {}")
	}
}
