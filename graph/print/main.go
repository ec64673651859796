// Print writes the schema as one file, for clients' code generators.
package main

import (
	"bytes"
	"log"
	"os"

	"github.com/vektah/gqlparser/v2/formatter"

	"github.com/amber-graph/amber/graph/generated"
)

func main() {
	text := bytes.NewBufferString("# Generated from graph/*.graphqls by `make generate`. DO NOT EDIT.\n\n")
	formatter.NewFormatter(text, formatter.WithIndent("  ")).FormatSchema(generated.NewExecutableSchema(generated.Config{}).Schema())
	if err := os.WriteFile(os.Args[1], text.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
