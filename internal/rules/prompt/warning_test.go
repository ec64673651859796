package prompt

import (
	"slices"
	"strings"
	"testing"
)

var tagsOfOthers = []string{
	"{% if %}", "{%- for x in xs -%}", "{% if n % 2 %}", "{%endif%}", "{{user.name}}", "{{ user.first_name | title }}", "{{$topic}}",
	"{{ .Name }}", "{{- .User.Name -}}", "{{items[0]}}", "{{ row['a'].b }}", "{{user | upper}}", "{{project-name}}", "{{#each items}}",
	"{{/if}}", "{{#sys.query#}}", "{{użytkownik.imię}}",
}

func TestTheTagsOfOtherLanguagesAreFound(t *testing.T) {
	for _, tag := range tagsOfOthers {
		for _, text := range []string{tag, "Hello, " + tag + ".\r\n", "```\n{{a.b}}\n```\r\n`x` " + tag + " `y`", "```x```\n" + tag} {
			if got := foreignTags(text); !slices.Equal(got, []string{tag}) {
				t.Errorf("%q: got %q", text, got)
			}
		}
	}
}

func TestMacrosJSONAndCodeAreNoTags(t *testing.T) {
	for _, text := range []string{
		"{{agent}} {{ user }} {{{{word}}}}", `{"a":{"b":1}}`, `{{"a": "b.c"}}`, "${{ secrets.TOKEN }}", "{{}} {{ }} {{...}} {{1.5}}",
		"<p style={{ color: theme.red }} data={{...rest}}>", "int a[2][2] = {{1,2},{3,4}};", "P p[] = {{a.x, a.y}}, q[] = {{.x = 1}};",
		`printf("{%d} {%s %}")`, "{%{id: 1}, :ok}", "if (a) {{ log.info(a); }}", "{{ a || b }}", "\\def\\x{%\n  body%\n}", "{{Your Name Here}}",
		"Write `{{ user.name }}` or ``{% if x %}`` there.", "```jinja\n{% if x %}\n```", "  ~~~\n{{a.b}}\n  ~~~", "````md\n```\n{{a.b}}\n```\n````",
	} {
		if got := foreignTags(text); got != nil {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestADocumentEarnsOneShortWarning(t *testing.T) {
	content := "{{a.b}} {{a.b}} {% if \x1b" + strings.Repeat("x", 10_000) + " %}" + strings.Join(tagsOfOthers, "")
	got := Warnings(Persona, &Draft{Content: content})
	if len(got) != 1 || len(got[0]) > 500 || !strings.HasPrefix(got[0], `the persona has "{{a.b}}", "{% if \x1bxx`) || !strings.Contains(got[0], "and 16 more") {
		t.Errorf("got %q", got)
	}
}

func BenchmarkForeignTags(b *testing.B) {
	for name, piece := range map[string]string{"prose": "You are {{agent}}, and you keep the workspace tidy.\n", "unclosed": "{%if {{a.b}} `", "braces": "{"} {
		text := strings.Repeat(piece, MaxDocumentBytes/len(piece))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				foreignTags(text)
			}
		})
	}
}
