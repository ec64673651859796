package fault

import "strings"

// Camel turns a field's REST name into its GraphQL name: default_model into defaultModel.
func Camel(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}
