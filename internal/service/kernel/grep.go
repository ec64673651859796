package kernel

import (
	"context"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/history"
)

func (k call) GrepMemory(ctx context.Context) (any, error) {
	const maxPattern = 256
	source := k.args.Text("pattern")
	if k.args.Bool("ignore_case") {
		source = "(?i)" + source
	}
	pattern, err := compile(source, maxPattern)
	if err != nil {
		return nil, err
	}
	memory, err := k.remembered(ctx)
	if err != nil {
		return nil, err
	}
	return Search(func(ctx context.Context, r database.Reader) (any, error) {
		return grep(ctx, r, memory, pattern, k.limit(50, 500))
	}), nil
}

func grep(ctx context.Context, r database.Reader, memory []capture.Remembered, pattern *regexp.Regexp, limit int) (any, error) {
	const maxLine = 500
	texts, err := history.Texts(ctx, r, collect.Map(memory, func(m capture.Remembered) *history.Version { return m.Version }))
	if err != nil {
		return nil, err
	}
	var matches []object
	for _, m := range memory {
		for i, line := range strings.Split(history.Shown(texts[m.Version].Body), "\n") {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if !pattern.MatchString(line) {
				continue
			}
			if len(matches) == limit {
				return object{"matches": matches, "truncated": true}, nil
			}
			matches = append(matches, object{"path": m.Name(), "line": i + 1, "text": clip(line, maxLine)})
		}
	}
	return object{"matches": matches, "truncated": false}, nil
}

// compile refuses a pattern whose program is long: matching costs its length for each character, and
// cannot be stopped within a line.
func compile(source string, most int) (*regexp.Regexp, error) {
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, fault.New(tool.InvalidArguments, "the pattern is not a regular expression: %s", fault.Quote(err.Error()))
	}
	if program, err := syntax.Compile(parsed.Simplify()); err != nil || len(program.Inst) > most {
		return nil, fault.New(tool.InvalidArguments, "the pattern is too complex: use a shorter one")
	}
	return regexp.Compile(source)
}
