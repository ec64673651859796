package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// commands has every command but serve, which the footprint job times.
var commands = []feature{
	{"amber --version", func(s *scene) { s.command("", "", "amber ", "--version") }},
	{"amber apply", func(s *scene) { s.command(s.agent.Token, s.restDeclaration().String(), "Wrote", "apply", "-") }},
	{"amber export", func(s *scene) { s.command(s.agent.Token, "", allowedTool, "export") }},
	{"amber prompt show", func(s *scene) {
		s.command(s.agent.Token, "", s.putPrompt("SYSTEM_PROMPT").text("version.content"), "prompt", "show", "system_prompt")
	}},
	{"amber log", func(s *scene) { s.command(s.agent.Token, "", "lark", "log", "-n", "0") }},
	{"amber diff", func(s *scene) { s.command(s.agent.Token, "", "@@", "diff", "system_prompt", "1") }},
	{"amber models import", func(s *scene) {
		models, catalogue := object{}, object{}
		for i := range s.items {
			models[fmt.Sprint("model-", i)] = object{"limit": object{"context": 128_000, "output": 8192}}
			catalogue[fmt.Sprint("provider-", i)] = object{"env": []string{"API_KEY"}, "models": models}
		}
		s.command(s.Admin, catalogue.String(), fmt.Sprintf("Imported %d models", s.items*s.items), "models", "import", "-")
	}},
	{"amber token", func(s *scene) { s.command("", "", "amber_", "token", "lark") }},
	{"amber verify", func(s *scene) { s.command("", "", "ok: ", "verify") }},
	{"amber backup", func(s *scene) {
		if s.engine == sqlite {
			file := filepath.Join(s.rig.dir, "backup.db")
			s.c.fail(os.RemoveAll(file))
			s.command("", "", "Copied", "backup", file)
			s.c.fail(os.Remove(file))
		}
	}},
}
