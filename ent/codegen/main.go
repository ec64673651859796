// Codegen runs ent with rows.tmpl in place of its client and builders, which take longer to make a
// statement than the database takes to run it.
package main

import (
	_ "embed"
	"log"
	"slices"

	"entgo.io/ent/entc"
	"entgo.io/ent/entc/gen"
)

//go:embed rows.tmpl
var rows string

func main() {
	kept := []string{"meta", "where", "predicate", "migrate", "schema"}
	gen.Templates = slices.DeleteFunc(gen.Templates, func(t gen.TypeTemplate) bool { return !slices.Contains(kept, t.Name) })
	gen.GraphTemplates = slices.DeleteFunc(gen.GraphTemplates, func(t gen.GraphTemplate) bool { return !slices.Contains(kept, t.Name) })
	if err := entc.Generate("./schema", &gen.Config{Templates: []*gen.Template{gen.MustParse(gen.NewTemplate("rows").Parse(rows))}}); err != nil {
		log.Fatal(err)
	}
}
