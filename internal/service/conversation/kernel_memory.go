package conversation

import (
	"context"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/service/history"
	"github.com/amber-graph/amber/internal/store/database"
)

// roots returns the memory that the capture bound.
func (k kernelCall) roots(ctx context.Context) ([]capture.BoundRoot, error) {
	poster, err := database.Only(ctx, k.t.r, account.Owners, k.frozen.Post.PosterID)
	if err != nil {
		return nil, err
	}
	return capture.Roots(k.place.Conversation, poster.HumanID(), k.frozen.Bindings), nil
}

// locate splits the call's path into a bound root and a path within it.
func (k kernelCall) locate(ctx context.Context) (capture.BoundRoot, string, error) {
	roots, err := k.roots(ctx)
	if err != nil {
		return capture.BoundRoot{}, "", err
	}
	scope, path, _ := strings.Cut(k.args.Text("path"), "/")
	i, bound := capture.Binding(k.frozen.Bindings, prompt.MemoryScope(scope)) // a second spelling would slip past rules on the path
	if !bound {
		return capture.BoundRoot{}, "", fault.New(fault.NotFound, "a path starts with one of this turn's memory roots, %q, and not with %s",
			collect.Map(roots, func(b capture.BoundRoot) prompt.MemoryScope { return b.Scope }), fault.Quote(scope)).Because("memory_root_unbound")
	}
	return roots[i], path, nil
}

// remembered lists the documents at or below the call's path; all of them if it has none.
func (k kernelCall) remembered(ctx context.Context) ([]capture.Remembered, error) {
	roots, err := k.roots(ctx)
	prefix := ""
	if k.args.Text("path") != "" {
		var root capture.BoundRoot
		root, prefix, err = k.locate(ctx)
		roots, prefix = []capture.BoundRoot{root}, strings.TrimSuffix(prefix, "/")
	}
	if err != nil {
		return nil, err
	}
	memory, err := capture.ReadMemory(ctx, k.t.r, roots)
	return slices.DeleteFunc(memory, func(m capture.Remembered) bool {
		return prefix != "" && m.Path != prefix && !strings.HasPrefix(m.Path, prefix+"/")
	}), err
}

func (k kernelCall) text(ctx context.Context, version *history.Version) (string, error) {
	text, err := database.Only(ctx, k.t.r, history.Texts, version)
	return history.Shown(text.Body), err
}

func (k kernelCall) readMemory(ctx context.Context) (any, error) {
	_, path, err := k.locate(ctx)
	if err != nil {
		return nil, err
	}
	memory, err := k.remembered(ctx)
	if err != nil {
		return nil, err
	}
	if len(memory) == 0 || memory[0].Path != path {
		return nil, account.NotFound("memory document")
	}
	text, err := k.text(ctx, memory[0].Version)
	return object{"path": memory[0].Name(), "version": memory[0].Version.Version(), "content": text}, err
}

func (k kernelCall) listMemory(ctx context.Context) (any, error) {
	memory, err := k.remembered(ctx)
	return object{"documents": collect.Map(memory, func(m capture.Remembered) object {
		return object{"path": m.Name(), "bytesize": m.Version.Bytesize, "description": m.Version.Description}
	})}, err
}

func (k kernelCall) grepMemory(ctx context.Context) (any, error) {
	const maxPattern, maxLine = 256, 500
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
	texts, err := history.Texts(ctx, k.t.r, collect.Map(memory, func(m capture.Remembered) *history.Version { return m.Version }))
	var matches []object
	for _, m := range memory {
		for i, line := range strings.Split(history.Shown(texts[m.Version].Body), "\n") {
			if !pattern.MatchString(line) {
				continue
			}
			if len(matches) == k.limit(50, 500) {
				return object{"matches": matches, "truncated": true}, err
			}
			matches = append(matches, object{"path": m.Name(), "line": i + 1, "text": clip(line, maxLine)})
		}
	}
	return object{"matches": matches, "truncated": false}, err
}

// compile refuses a pattern whose program is long: matching costs its length for each character,
// under the conversation's lock.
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

func (k kernelCall) loadSkill(ctx context.Context) (any, error) {
	memory, err := k.remembered(ctx)
	if err != nil {
		return nil, err
	}
	name := k.args.Text("name")
	i := slices.IndexFunc(memory, func(m capture.Remembered) bool {
		return m.Path == prompt.SkillPath(name) || name == m.Name()
	})
	if i < 0 || !strings.HasPrefix(memory[i].Path, prompt.SkillPath("")) {
		return nil, account.NotFound("skill")
	}
	text, err := k.text(ctx, memory[i].Version)
	return object{"name": name, "content": text}, err
}

// lock opens the call's path for writing, if the capture lets the turn write there.
func (k kernelCall) lock(ctx context.Context) (*history.LockedMemory, error) {
	root, path, err := k.locate(ctx)
	if err != nil {
		return nil, err
	}
	if root.Access != prompt.AccessReadWrite {
		return nil, account.Forbidden("this turn may only read %s memory", root.Scope).Because("memory_read_only")
	}
	if _, isSkill := prompt.SkillName(path); isSkill {
		return nil, account.Forbidden("people write skills; a turn only loads them").Because("memory_read_only")
	}
	return history.LockMemory(ctx, k.t.tx, root.Root, path)
}

// rewrite replaces a document's text with what edit makes of it, nil standing for no document.
func (k kernelCall) rewrite(ctx context.Context, edit func(old *string) (string, error)) (any, error) {
	m, err := k.lock(ctx)
	if err != nil {
		return nil, err
	}
	current, err := database.Only(ctx, k.t.r, history.Versions, m.CurrentKey())
	if err != nil {
		return nil, err
	}
	var old, description *string
	if current != nil {
		text, err := k.text(ctx, current)
		if err != nil {
			return nil, err
		}
		old, description = &text, current.Description
	}
	text, err := edit(old)
	if err != nil {
		return nil, err
	}
	written, err := m.Write(ctx, k.AgentID, text, description)
	if err != nil {
		return nil, err
	}
	return object{"path": k.args.Text("path"), "version": written.Version()}, nil
}

func (k kernelCall) writeMemory(ctx context.Context) (any, error) {
	return k.rewrite(ctx, func(*string) (string, error) { return k.args.Text("content"), nil })
}

func (k kernelCall) editMemory(ctx context.Context) (any, error) {
	return k.rewrite(ctx, func(old *string) (string, error) {
		if old == nil {
			return "", account.NotFound("memory document")
		}
		passage := k.args.Text("old_text")
		first := strings.Index(*old, passage)
		if passage == "" || first < 0 || first != strings.LastIndex(*old, passage) {
			return "", fault.New(tool.InvalidArguments, "old_text must occur exactly once in the document")
		}
		return strings.Replace(*old, passage, k.args.Text("new_text"), 1), nil
	})
}

func (k kernelCall) deleteMemory(ctx context.Context) (any, error) {
	m, err := k.lock(ctx)
	if err != nil {
		return nil, err
	}
	return object{"path": k.args.Text("path"), "deleted": true}, m.Delete(ctx)
}
