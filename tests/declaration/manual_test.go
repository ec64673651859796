package declaration_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

var jsonFence = regexp.MustCompile("(?ms)^```json$(.*?)^```")

func TestTheManualsConfigurationsAreAccepted(t *testing.T) {
	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
		for _, page := range []string{"tools", "children"} {
			text, err := os.ReadFile("../../docs/" + page + ".md")
			examples := jsonFence.FindAllSubmatch(text, -1)
			if err != nil || examples == nil {
				t.Fatalf("%s has no example: %v", page, err)
			}
			for _, example := range examples {
				expect.Accepted(t, scenario.REST.Declare(chat.Wren, `{"configuration":`+string(example[1])+`}`))
			}
		}
	})
}
