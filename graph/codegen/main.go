// Codegen runs gqlgen with three additions: the enums' marshalers, the tables of package direct, and
// the schema as one file for clients' code generators.
package main

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"go/types"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/99designs/gqlgen/api"
	"github.com/99designs/gqlgen/codegen"
	"github.com/99designs/gqlgen/codegen/config"
	"github.com/99designs/gqlgen/codegen/templates"
	"github.com/vektah/gqlparser/v2/formatter"
)

func main() {
	log.SetOutput(io.Discard)                           // gqlgen remarks on every field that needs a resolver
	cfg, err := config.LoadConfigFromDefaultLocations() // which also moves to the project's root
	if err == nil {
		err = bindEnums(cfg)
	}
	if err == nil {
		err = api.Generate(cfg, api.AddPlugin(plugin{}))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type plugin struct{}

func (plugin) Name() string { return "amber" }

func (plugin) GenerateCode(data *codegen.Data) error {
	// gqlgen keeps one reference to each type, picked in map order. Where a type is also known by
	// an alias, the generated code would differ from run to run.
	for key, ref := range data.ReferencedTypes {
		plain := *ref // the original belongs to a field
		plain.GO = withoutAliases(ref.GO)
		data.ReferencedTypes[key] = &plain
	}
	return errors.Join(writeDirect(data), writeSchema(data))
}

func withoutAliases(t types.Type) types.Type {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return types.NewPointer(withoutAliases(t.Elem()))
	case *types.Slice:
		return types.NewSlice(withoutAliases(t.Elem()))
	default:
		return t
	}
}

//go:embed direct.gotpl
var directTemplate string

func writeDirect(data *codegen.Data) error {
	var objects []*codegen.Object
	for _, object := range data.Objects {
		if !object.Root && !object.IsReserved() {
			objects = append(objects, object)
		}
	}
	return templates.Render(templates.Options{
		PackageName: data.Config.Exec.Package, Filename: filepath.Join(data.Config.Exec.DirName, "direct.go"),
		Template: directTemplate, Data: objects, Funcs: map[string]any{"isLeaf": isLeaf, "reference": reference},
		GeneratedHeader: true, Packages: data.Config.Packages,
	})
}

// isLeaf reports whether a field is a scalar that is read from its object with no argument, and cannot fail.
func isLeaf(f *codegen.Field) bool {
	read := f.IsVariable() || f.IsMethod() && f.NoErr && !f.MethodHasContext
	return read && !f.IsResolver && len(f.Args) == 0 && f.TypeReference.Definition.IsLeafType()
}

// references has the fields whose resolver looks at nothing but one id of its object, and for which
// many objects of a list have the same id.
var references = map[string]string{
	"DocumentVersion.author": "AuthorID", "ConfigurationRevision.author": "AuthorID", "Preset.author": "AuthorID",
	"Change.author": "AuthorID", "Change.owner": "OwnerID", "Input.poster": "PosterID",
	"Conversation.workspace": "WorkspaceID", "Conversation.answerer": "AnswererID",
}

func reference(f *codegen.Field) string { return references[f.Object.Name+"."+f.Name] }

func writeSchema(data *codegen.Data) error {
	text := bytes.NewBufferString("# Generated from graph/*.graphqls by `make generate`. DO NOT EDIT.\n\n")
	formatter.NewFormatter(text, formatter.WithIndent("  ")).FormatSchema(data.Schema)
	return os.WriteFile("schema.graphql", text.Bytes(), 0o644)
}
