package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/cli/source"
)

type userError struct {
	Field   []string `json:"field"`
	Message string   `json:"message"`
}

// refusal turns a payload's userErrors into an error; nil if there are none. Those that point into
// the declaration get their line and column in its file, if there is one.
func refusal(file *source.File, userErrors []userError) error {
	var (
		inFile fault.List
		others []error
	)
	for _, e := range userErrors {
		root := slices.IndexFunc(e.Field, func(key string) bool { return key == "configuration" || key == "promptDocuments" })
		if root < 0 || file == nil {
			others = append(others, errors.New("the server refused: "+oneLine(e.Message)))
			continue
		}
		at := fault.Path(strings.Split(snake(strings.Join(e.Field[root:], "/")), "/"))
		inFile.Add(at.Invalid("%s", e.Message))
	}
	if inFile != nil {
		others = append(others, file.Judge(inFile))
	}
	return errors.Join(others...)
}

// listMistakes prints the mistakes that err holds, one to a line, and returns the error to end on.
func listMistakes(out streams, err error) error {
	mistakes, ok := errors.AsType[source.Errors](err)
	if !ok {
		return err
	}
	for line := range strings.Lines(strings.TrimSuffix(err.Error(), mistakes.Error())) {
		fmt.Fprint(out.stderr, line)
	}
	var files []string
	for _, m := range mistakes {
		fmt.Fprintln(out.stderr, oneLine(m.String()))
		files = append(files, m.File)
	}
	return fmt.Errorf("%s in %s; nothing was changed", count(len(mistakes), "mistake"), oneLine(strings.Join(slices.Compact(files), ", ")))
}

func warn(out streams, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(out.stderr, "warning:", oneLine(warning))
	}
}
