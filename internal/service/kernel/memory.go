package kernel

import (
	"context"
	"slices"
	"strings"

	"github.com/amber-graph/amber/internal/base/collect"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/rules/prompt"
	"github.com/amber-graph/amber/internal/rules/tool"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/database"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
)

// roots returns the memory that the capture bound, as far as the poster could still bind it.
func (t Turn) roots(ctx context.Context, r database.Reader) ([]capture.BoundRoot, error) {
	poster, err := database.Only(ctx, r, directory.Owners, t.Frozen.Post.PosterID)
	if err != nil {
		return nil, err
	}
	allowed, err := capture.Bindings(ctx, r, t.Conversation, poster)
	return capture.Roots(t.Conversation, poster.HumanID(), prompt.NarrowMemory(t.Frozen.Bindings, allowed)), err
}

// Locks returns the locks of the memory that calls would write. A transaction takes them all before
// it runs the first, since a model's order is not the order of locks.
func Locks(ctx context.Context, r database.Reader, turn Turn, calls []tool.Resolved) (locks []database.Lock, err error) {
	for _, called := range calls {
		if !called.WritesMemory() {
			continue
		}
		args, _ := called.KernelArguments() // with bad ones there is no path, and so no root
		root, _, err := turn.locate(ctx, r, args.Text("path"))
		if fault.In(err) != nil || err == nil && root.Access != prompt.AccessReadWrite {
			continue
		} else if err != nil {
			return nil, err
		}
		lock, err := history.MemoryLock(ctx, r, root.Root)
		if err != nil {
			return nil, err
		}
		locks = append(locks, lock)
	}
	return locks, nil
}

// locate splits a call's path into a bound root and a path within it.
func (t Turn) locate(ctx context.Context, r database.Reader, whole string) (capture.BoundRoot, string, error) {
	roots, err := t.roots(ctx, r)
	if err != nil {
		return capture.BoundRoot{}, "", err
	}
	scope, path, _ := strings.Cut(whole, "/")
	i := slices.IndexFunc(roots, func(b capture.BoundRoot) bool { return string(b.Scope) == scope }) // exactly, or another form of a path would slip past the approval rules
	if i < 0 {
		return capture.BoundRoot{}, "", fault.New(fault.NotFound, "a path starts with one of this turn's memory roots, %q, and not with %s",
			collect.Map(roots, func(b capture.BoundRoot) prompt.MemoryScope { return b.Scope }), fault.Quote(scope)).Because("memory_root_unbound")
	}
	return roots[i], path, nil
}

// remembered lists the documents at or below the call's path; all of them if it has none.
func (k call) remembered(ctx context.Context) ([]capture.Remembered, error) {
	roots, err := k.roots(ctx, k.tx)
	prefix := ""
	if k.args.Text("path") != "" {
		var root capture.BoundRoot
		root, prefix, err = k.locate(ctx, k.tx, k.args.Text("path"))
		roots, prefix = []capture.BoundRoot{root}, strings.TrimSuffix(prefix, "/")
	}
	if err != nil {
		return nil, err
	}
	memory, err := capture.ReadMemory(ctx, k.tx, roots)
	return slices.DeleteFunc(memory, func(m capture.Remembered) bool {
		return prefix != "" && m.Path != prefix && !strings.HasPrefix(m.Path, prefix+"/")
	}), err
}

func (k call) text(ctx context.Context, version *history.Version) (string, error) {
	text, err := database.Only(ctx, k.tx, history.Texts, version)
	return history.Shown(text.Body), err
}

func (k call) ReadMemory(ctx context.Context) (any, error) {
	_, path, err := k.locate(ctx, k.tx, k.args.Text("path"))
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
	result := object{"path": memory[0].Name(), "version": memory[0].Version.Version(), "content": text}
	if k.args.Has("offset") || k.args.Has("limit") {
		lines := slices.Collect(strings.Lines(text))
		rest := lines[min(max(k.args.Int("offset")-1, 0), len(lines)):]
		result["content"], result["total_lines"] = strings.Join(rest[:k.limit(len(rest), len(rest))], ""), len(lines)
	}
	return result, err
}

func (k call) ListMemory(ctx context.Context) (any, error) {
	memory, err := k.remembered(ctx)
	return object{"documents": collect.Map(memory, func(m capture.Remembered) object {
		return object{"path": m.Name(), "bytesize": m.Version.Bytesize, "description": m.Version.Description}
	})}, err
}

func (k call) LoadSkill(ctx context.Context) (any, error) {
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
func (k call) lock(ctx context.Context) (*history.LockedMemory, error) {
	root, path, err := k.locate(ctx, k.tx, k.args.Text("path"))
	if err != nil {
		return nil, err
	}
	if root.Access != prompt.AccessReadWrite {
		return nil, account.Forbidden("this turn may only read %s memory", root.Scope).Because("memory_read_only")
	}
	if _, isSkill := prompt.SkillName(path); isSkill {
		return nil, account.Forbidden("people write skills; a turn only loads them").Because("memory_read_only")
	}
	return history.LockMemory(ctx, k.tx, root.Root, path)
}

// rewrite replaces a document's text with what edit makes of it, nil standing for no document.
func (k call) rewrite(ctx context.Context, edit func(old *string) (string, error)) (any, error) {
	m, err := k.lock(ctx)
	if err != nil {
		return nil, err
	}
	current, err := database.Only(ctx, k.tx, history.Versions, m.CurrentKey())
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
	written, err := m.Write(ctx, k.Frozen.AgentID, text, description)
	if err != nil {
		return nil, err
	}
	return object{"path": k.args.Text("path"), "version": written.Version()}, nil
}

func (k call) WriteMemory(ctx context.Context) (any, error) {
	return k.rewrite(ctx, func(*string) (string, error) { return k.args.Text("content"), nil })
}

func (k call) EditMemory(ctx context.Context) (any, error) {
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

func (k call) DeleteMemory(ctx context.Context) (any, error) {
	m, err := k.lock(ctx)
	if err != nil {
		return nil, err
	}
	return object{"path": k.args.Text("path"), "deleted": true}, m.Delete(ctx)
}
