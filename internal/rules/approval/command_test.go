package approval_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/shell"
	"github.com/amber-graph/amber/internal/rules/approval"
)

// decide judges a text under one key by rules of one verdict.
func decide(verdict approval.Verdict, key, text string, matches ...string) approval.Decision {
	var rules []approval.Rule
	for _, match := range matches {
		rules = append(rules, approval.Rule{Tool: "t", Verdict: verdict, Path: &key, Match: &match})
	}
	return approval.Compile(rules).Judge(approval.ModeAsk, "", approval.Call{Name: "t", Arguments: exact.Marshal(map[string]string{key: text})})
}

func allows(text string, matches ...string) bool {
	return decide(approval.Allow, "command", text, matches...).Verdict == approval.Allow
}

func denies(text, match string) bool {
	return decide(approval.Deny, "command", text, match).Verdict == approval.Deny
}

func TestWhatAnAllowCovers(t *testing.T) {
	for _, test := range []struct {
		key, match   string
		covered, not []string
	}{
		{"command", "ls*", []string{
			"ls", "ls -l\n", "ls a;", "ls a | ls b &", "ls a &&\n ls b", `ls "a;b" c\;d 'e$(f)' "g\$h"`, "ls a \\\n b", "ls # all",
			"ls ./... a..b main..", "ls {a,b}/*.go .git*", `ls "it's"`, `ls '.*' foo$`,
		}, []string{
			"ls=1 rm x", "ls() ( rm x )", "ls (rm x)", "ls $HOME", `ls "$HOME"`, "ls `x`", "ls <(x)", "ls $((1))", "ls 2>&1", "ls <<a\nb\na",
			"ls # ; rm x", "ls \\\r\nrm x", "ls\r#; rm x", `ls $'\'; rm x #'`, "ls 'a; rm x", "ls; ! ls", "ls; (ls)",
			"ls ..", "ls ../a", "ls '..'/a", `ls .''./a`, `ls \.\./a`, "ls .\\\n./a", "ls --in=../a", "ls -C..", "ls .{.,}/a", "ls a/.?/b", "ls a/.[.]",
			"ls " + strings.Repeat("{.,a}", 40),
		}},
		{"command", "git log * | head*", []string{"git log -p | head -3"}, []string{"git log -p | sh | head", "git log '| head'; x"}},
		{"command", "grep '*|*' f", []string{"grep 'a|b' f"}, []string{"grep 'a'|sh -c 'b' f"}},
		{"command", "make * 2>&1", []string{"make test 2>&1"}, []string{"make test >x 2>&1"}},
		{"command", "GOOS=* go build", []string{"GOOS=linux go build"}, []string{"GOOS=a rm -r go build", "GOOS=a B=c go build"}},
		{"command", "export A=*", []string{"export A='b;c'"}, []string{"export A=$(rm x)"}},
		{"command", "cat ../shared/*", []string{"cat ../shared/a"}, []string{"cat ../shared/../a"}},
		{
			"path", "src/*",
			[]string{"src/a (1).md", "src/app/(auth)/page.tsx", "src/**/*.{ts,tsx}", "src/...", "src/.env"},
			[]string{"src/..", `src/a\..\..\b`, " src/a", `"src/a"`, "src/a #/../../b", "src/it's/../../b"},
		},
		{"path", "*.md", []string{"a=b.md"}, []string{"a.md #.sh"}},
	} {
		for _, text := range test.covered {
			if got := decide(approval.Allow, test.key, text, test.match); got.Verdict != approval.Allow {
				t.Errorf("%q does not cover %q", test.match, text)
			}
		}
		for _, text := range test.not {
			if got := decide(approval.Allow, test.key, text, test.match); got.Verdict == approval.Allow {
				t.Errorf("%q covers %q", test.match, text)
			}
		}
	}
}

func TestAnAllowThatOnlyAnOperatorStopsNamesPlain(t *testing.T) {
	const match = "https://example.com/*"
	if got := decide(approval.Allow, "url", "https://example.com/?a=1&b=2", match); got.Reason == nil || !strings.Contains(*got.Reason, `"plain"`) {
		t.Errorf("got %s", exact.Marshal(got))
	}
	if got := decide(approval.Allow, "url", "https://example.org/?a=1&b=2", match); got.Reason != nil {
		t.Errorf("got %s", exact.Marshal(got))
	}
}

func TestAPlainRuleReadsNoShell(t *testing.T) {
	policy := compile(t, `[{"tool":"t","verdict":"deny","path":"a","match":"rm *","plain":true},
		{"tool":"t","verdict":"allow","path":"a","match":"say *","plain":true},{"tool":"t","verdict":"allow","path":"a","match":"ls"}]`)
	for value, want := range map[string]approval.Verdict{
		`"say it; rm x"`: approval.Allow, `"ls; say $(x)"`: approval.Ask, `"rm x"`: approval.Deny, `["say a","b"]`: approval.Ask, `["b","rm x"]`: approval.Deny,
	} {
		if got := policy.Judge(approval.ModeAsk, "", call("t", `{"a":`+value+`}`)).Verdict; got != want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
	}
}

func TestWhatADenyFinds(t *testing.T) {
	for match, texts := range map[string][]string{
		"git push*": {
			"/usr/bin/git push", "git\tpush", "git {push,}", "{git,push}", "git $none push", `git "" push`, "git pu$(true)sh", ">x git push",
			"git push\n)", "a 'b; git push", "a\r#; git push", "a \\\r\ngit push", `a $'\'; git push #'`, "a &>x git push", "git $'\\x70ush'\n)",
			"git " + strings.Repeat("{,}", 40) + "{,push}",
		},
		"rm -rf $HOME*":  {`cd; rm -rf "${HOME}"`},
		"export PATH=*":  {"cd; export 'PATH'=a", "cd; export PATH=a"},
		"echo * > *.env": {"cd a; echo b >'.env'; ls"},
		"secrets/*":      {`a\..\secrets\b`, "secrets//b", "./secrets/b"},
	} {
		for _, text := range texts {
			if !denies(text, match) {
				t.Errorf("%q is not found in %q", match, text)
			}
		}
	}
	for _, text := range []string{"git commit -m 'a; git push'", "echo git push", "ls # git push", "cat <<'a'\ngit push\na", "echo {1..100}"} {
		if denies(text, "git push*") {
			t.Errorf("a push is found in %q", text)
		}
	}
	if got := decide(approval.Deny, "content", "["+strings.Repeat(`{"a":1,"b":2},`, 99)+"]", "*secret*"); got.Verdict == approval.Deny {
		t.Error("a file's braces are taken for a command's")
	}
}

// grammar writes scripts out of the programs "ok" and "bad", and knows whether they call "bad go".
type grammar struct {
	*rand.Rand

	callsBad bool
}

func (g *grammar) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

// disguise writes a word of lower-case letters so that a shell reads it the same.
func (g *grammar) disguise(word string) (written string) {
	for _, letter := range word {
		written += fmt.Sprintf(g.oneOf("%c", "%c", "%c", "'%c'", `"%c"`, `\%c`, "%c''", "%c\\\n"), letter)
	}
	return written
}

func (g *grammar) command(depth int) string {
	if g.IntN(4) == 0 {
		g.callsBad = true
		return g.oneOf("", "", "A=1 ", "A='b c' B= ", "ok=1 ", "2>err ") + g.disguise("bad") + g.oneOf(" ", "  ", "\t", " \\\n ") + g.disguise("go") + g.oneOf("", " x")
	}
	if depth == 0 || g.IntN(2) == 0 {
		return "ok" + g.oneOf("", " x", " 'a; bad go'", ` "a && bad go"`, ` a\; bad go`, " '$(bad go)'", ` "\$(bad go)"`, " '\nbad go'", ` "'" '"'`)
	}
	return fmt.Sprintf(g.oneOf(
		"( %s )", "{ %s; }", "ok $( %s )", `ok "a $( %s ) b"`, "A=$( %s ) ok", `ok ${none:-$( %s )}`, "ok >out$( %s )", "ok $((1$( %s )))",
		"if %s; then ok; fi", "if ok; then %s; fi", "for a in b; do %s; done", "case a in (a) %s;; esac", "{ ok2() { %s; }; ok2; }", "{ ! { %s; }; }",
	), g.script(depth-1))
}

func (g *grammar) script(depth int) string {
	script := g.command(depth)
	for g.IntN(3) == 0 {
		script += g.oneOf("; ", ";", " && ", " || ", " | ", "|", "\n", " & ", " &&\n", " # it's\n") + g.command(depth)
	}
	return script
}

// whole is a script, at times within syntax that cannot be nested freely, or before a syntax error.
func (g *grammar) whole() string {
	script := g.script(3)
	switch g.IntN(10) {
	case 0:
		return "ok `" + strings.NewReplacer(`\`, `\\`, "`", "\\`").Replace(script) + "`"
	case 1:
		return "ok <<END\n$( " + script + " )\nEND"
	case 2:
		return "ok <( " + script + " )"
	case 3:
		return script + g.oneOf("\n)", "\nok '", "\nfi")
	}
	return script
}

func TestNoScriptSlipsPastTheRules(t *testing.T) {
	const scripts = 5000
	var bad, allowed int
	for seed := range uint64(scripts) {
		g := grammar{Rand: rand.New(rand.NewPCG(seed, 0))}
		script := g.whole()
		isAllowed := allows(script, "ok*")
		if g.callsBad && (isAllowed || !denies(script, "bad go*")) {
			t.Fatalf("seed %d: allowed %t, denied %t: %s", seed, isAllowed, denies(script, "bad go*"), script)
		}
		if g.callsBad {
			bad++
		} else if isAllowed {
			allowed++
		}
	}
	if bad < scripts/10 || allowed < scripts/10 {
		t.Errorf("of %d scripts, only %d are bad and %d allowed", scripts, bad, allowed)
	}
}

// Here the shells themselves say what a script calls, and a byte of it is changed to find where they
// and the parser disagree. They have no programs but the two.
func TestNoScriptSlipsPastTheRulesInARealShell(t *testing.T) {
	for _, name := range []string{"bash", "sh"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			program, err := exec.LookPath(name)
			if err != nil {
				t.Skip(err)
			}
			const programs = `ok() { :; }; bad() { [ "$1" != go ] || echo called >&3; }; exec 3>&1 >out; eval "$1"; wait`
			folder, called := t.TempDir(), 0
			for seed := range uint64(400) {
				g := grammar{Rand: rand.New(rand.NewPCG(seed, 1))}
				script := g.whole()
				if at := g.IntN(2 * len(script)); at < len(script) {
					script = script[:at] + g.oneOf("'", `"`, `\`, "#", "\r", "\n", "$'", ";", " ") + script[at:]
				}
				run := exec.CommandContext(t.Context(), program, "-c", programs, name, script)
				run.Dir, run.Env = folder, []string{"PATH=" + filepath.Join(folder, "none"), "HOME=" + os.DevNull}
				if output, _ := run.Output(); len(output) > 0 { // many a script fails
					if called++; allows(script, "ok*") || !denies(script, "bad go*") {
						t.Errorf("seed %d: allowed %t, denied %t: %q", seed, allows(script, "ok*"), denies(script, "bad go*"), script)
					}
				}
			}
			if called < 40 {
				t.Errorf("only %d scripts called bad", called)
			}
		})
	}
}

// The two readings of a text are made apart, so each checks the other.
func FuzzAnAllowedTextHoldsNoOtherCommand(f *testing.F) {
	for seed := range uint64(30) {
		f.Add((&grammar{Rand: rand.New(rand.NewPCG(seed, 2))}).whole())
	}
	f.Add("ok {a,b}/.* $'c' &>d; export e=f")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		commands, _ := shell.Commands(text)
		if !allows(text, "ok *") {
			return
		}
		for _, command := range commands {
			if command != "ok" && !strings.HasPrefix(command, "ok ") {
				t.Errorf("%q is allowed, and holds %q", text, command)
			}
		}
	})
}
