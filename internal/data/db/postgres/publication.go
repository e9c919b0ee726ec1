package postgres

import (
	"context"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// leaf is a table that holds rows: a listed table itself, or one of its partitions.
// Only leaves are published, so a partition that is attached later comes to no harm.
type leaf struct {
	// root and oid are OIDs. The names are quoted.
	root, oid, name, owner string
	// logged is false for an unlogged or a foreign table. If one that is not
	// identified were published, the store's own updates and deletes would fail.
	logged, identified, owned bool
	// mark is empty unless the leaf is published.
	mark string
}

func (l leaf) publishable() bool { return l.logged && l.identified && l.owned }

// isIdentity is true if the index i is the replica identity of the table c.
const isIdentity = `i.indrelid = c.oid AND i.indisvalid AND i.indimmediate
  AND (c.relreplident = 'd' AND i.indisprimary OR c.relreplident = 'i' AND i.indisreplident)`

// leaves lists those of some tables, with their place in a publication.
func (e *engine) leaves(ctx context.Context, publication string, tables []*core.SourceTable) ([]leaf, error) {
	var oids []string
	for _, table := range tables {
		if !table.View {
			oids = append(oids, table.Codec.(listed).oid)
		}
	}
	rows, err := e.catalog(ctx, `
WITH RECURSIVE tree(root, oid) AS (
  SELECT o, o FROM unnest($1::oid[]) AS o
  UNION ALL
  SELECT root, inhrelid FROM tree JOIN pg_catalog.pg_class p ON p.oid = tree.oid AND p.relkind = 'p' JOIN pg_catalog.pg_inherits ON inhparent = p.oid)
SELECT root, c.oid, c.oid::regclass, c.relowner::regrole, c.relkind = 'r' AND c.relpersistence = 'p',
  (c.relreplident = 'f' OR i.indrelid IS NOT NULL) AND NOT EXISTS (
    SELECT FROM pg_catalog.pg_attribute a
    WHERE attrelid = c.oid AND attnum > 0 AND atthasdef AND (c.relreplident = 'f' OR attnum = ANY (i.indkey)) AND to_jsonb(a) ->> 'attgenerated' <> ''),
  pg_has_role(c.relowner, 'USAGE'),
  (SELECT concat_ws(' ', p.xmin, r.oid, c.oid, c.relfilenode) FROM pg_catalog.pg_publication p JOIN pg_catalog.pg_publication_rel r ON r.prpubid = p.oid
   WHERE p.pubname = $2 AND r.prrelid = c.oid AND p.pubinsert AND p.pubupdate AND p.pubdelete)
FROM tree JOIN pg_catalog.pg_class c ON c.oid = tree.oid AND c.relkind <> 'p'
LEFT JOIN pg_catalog.pg_index i ON `+isIdentity+`
ORDER BY 1, 2`, "{"+strings.Join(oids, ",")+"}", publication)
	leaves := make([]leaf, len(rows))
	for i, row := range rows {
		leaves[i] = leaf{root: row[0], oid: row[1], name: row[2], owner: row[3], logged: row[4] == "t", identified: row[5] == "t", owned: row[6] == "t", mark: row[7]}
	}
	return leaves, err
}

// tableLacks says why some of the store's tables would be compared.
func (e *engine) tableLacks(ctx context.Context) (lacks []core.Lack, err error) {
	tables, err := e.ListTables(ctx)
	if err != nil {
		return nil, err
	}
	leaves, err := e.leaves(ctx, "", tables)
	if err != nil {
		return nil, err
	}
	login, err := e.catalog(ctx, "SELECT quote_ident(current_user)")
	if err != nil {
		return nil, err
	}
	superusers, err := e.catalog(ctx, "SELECT oid::regrole FROM pg_catalog.pg_roles WHERE rolsuper")
	if err != nil {
		return nil, err
	}
	var owners []string
	for _, l := range leaves {
		switch {
		case !l.logged:
		case !l.owned && !slices.Contains(owners, l.owner):
			owners = append(owners, l.owner)
			fix := "GRANT " + l.owner + " TO " + login[0][0] + ";"
			if slices.Contains(slices.Concat(superusers...), l.owner) {
				fix = handOver(leaves, l.owner, login[0][0])
			}
			lacks = append(lacks, core.Lack{What: "only their owner may publish the tables of " + l.owner + ", so they are compared", Minor: true, Fix: fix})
		case !l.identified:
			lacks = append(lacks, core.Lack{What: "table " + l.name + " has no replica identity, so it is compared", Minor: true,
				Fix: "give it a primary key, or ALTER TABLE " + l.name + " REPLICA IDENTITY FULL;"})
		}
	}
	return lacks, nil
}

// handOver gives a superuser's tables to the login. The superuser loses nothing by it, and a member of its role could become one.
func handOver(leaves []leaf, superuser, login string) string {
	var statements []string
	for _, l := range leaves {
		if l.logged && l.owner == superuser {
			statements = append(statements, "ALTER TABLE "+l.name+" OWNER TO "+login+";")
		}
	}
	return strings.Join(statements, " ")
}

func (e *engine) hasPublication(ctx context.Context, name string) (bool, error) {
	rows, err := e.catalog(ctx, "SELECT 1 FROM pg_catalog.pg_publication WHERE pubname = $1", name)
	if hasCode(err, "42P01") { // the server is too old to have any
		return false, nil
	}
	return len(rows) > 0, err
}

// wanted keeps the leaves of the tables that can be published whole.
func wanted(leaves []leaf) []leaf {
	unfit := map[string]bool{}
	for _, l := range leaves {
		unfit[l.root] = unfit[l.root] || !l.publishable()
	}
	return slices.DeleteFunc(leaves, func(l leaf) bool { return unfit[l.root] })
}

// publish makes a publication hold just some leaves. A table that is too busy is left for the next time.
// One that has lost its identity also leaves the publications of other followers, which may never run again.
func (e *engine) publish(ctx context.Context, name string, leaves []leaf) error {
	alter := "ALTER PUBLICATION " + e.SQL.QuoteName(name)
	var statements, oids []string
	for _, l := range leaves {
		oids = append(oids, l.oid)
		if l.mark == "" {
			// The lock waits for open transactions, whose changes so far the log would leave out.
			statements = append(statements, "LOCK TABLE ONLY "+l.name+" IN SHARE MODE; "+alter+" ADD TABLE ONLY "+l.name)
		}
	}
	extra, err := e.catalog(ctx, `
SELECT quote_ident(pubname), c.oid::regclass
FROM pg_catalog.pg_publication_rel r JOIN pg_catalog.pg_publication p ON p.oid = r.prpubid JOIN pg_catalog.pg_class c ON c.oid = r.prrelid
WHERE pubname = $1 AND c.oid <> ALL ($2::oid[])
  OR pubname ~ '^starflow_[0-9a-f]{16}$' AND c.relreplident <> 'f' AND NOT EXISTS (SELECT FROM pg_catalog.pg_index i WHERE `+isIdentity+`)`, name, "{"+strings.Join(oids, ",")+"}")
	if err != nil {
		return err
	}
	for _, row := range extra {
		statements = slices.Insert(statements, 0, "ALTER PUBLICATION "+row[0]+" DROP TABLE ONLY "+row[1])
	}
	for _, sql := range statements {
		// The store's writers queue behind the lock, so it gives up soon.
		if _, err := e.Run(ctx, "SET LOCAL lock_timeout = 200; "+sql); err != nil && !hasCode(err) {
			return err
		}
	}
	return nil
}

// markTables gives a mark to each table whose leaves are all published, and returns those tables by their leaves' OIDs.
// It changes with what rewrites rows unseen: a column's type or default, a label of an enum, a field of a composite, a partition.
// A table whose rows a policy chooses has none, since the policy may depend on anything.
func (e *engine) markTables(ctx context.Context, name string, changes *core.Changes) (map[string]*core.TableChanges, error) {
	var tables []*core.SourceTable
	var oids []string
	byRoot := map[string]*core.TableChanges{}
	for _, table := range changes.Tables {
		oid := table.Table.Codec.(listed).oid
		tables, oids, byRoot[oid] = append(tables, table.Table), append(oids, oid), table
	}
	leaves, err := e.leaves(ctx, name, tables)
	if err != nil {
		return nil, err
	}
	columns, err := e.catalog(ctx, `
SELECT attrelid, string_agg(concat_ws(' ', attnum, attname, atttypid, atttypmod), ',' ORDER BY attnum) || CASE WHEN max(atttypid) < 16384 THEN ''
  ELSE (SELECT concat(count(*), ' ', sum(hashtext(oid || enumlabel::text))) FROM pg_catalog.pg_enum)
    || (SELECT concat(' ', sum(hashtext(concat(attrelid, attname)))) FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_class c ON c.oid = attrelid WHERE relkind = 'c') END
FROM pg_catalog.pg_attribute WHERE attrelid = ANY ($1::oid[]) AND attnum > 0 GROUP BY 1 HAVING NOT row_security_active(attrelid)`, "{"+strings.Join(oids, ",")+"}")
	if err != nil {
		return nil, err
	}
	marks, byLeaf := map[string][]string{}, map[string]*core.TableChanges{}
	for _, l := range leaves {
		marks[l.root], byLeaf[l.oid] = append(marks[l.root], l.mark), byRoot[l.root]
	}
	for _, row := range columns {
		if own := marks[row[0]]; len(own) > 0 && !slices.Contains(own, "") {
			byRoot[row[0]].Mark = row[1] + strings.Join(own, ",")
		}
	}
	return byLeaf, nil
}
