package fault

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// OneOf refuses a word that is none of the allowed ones. The empty word is a missing one.
func OneOf[T ~string](at Path, word T, allowed ...T) *Fault {
	if slices.Contains(allowed, word) {
		return nil
	}
	words := make([]string, len(allowed))
	for i, each := range allowed {
		words[i] = string(each)
	}
	if word == "" {
		return at.Invalid("%s is required: one of %s", at.Name(), strings.Join(words, ", "))
	}
	return at.Invalid("%s must be one of %s, not %s", at.Name(), strings.Join(words, ", "), Quote(string(word)))
}

// OneOfOrNone is OneOf for a word that may be left out.
func OneOfOrNone[T ~string](at Path, word T, allowed ...T) *Fault {
	if word == "" {
		return nil
	}
	return OneOf(at, word, allowed...)
}

// Storable refuses text that a database would refuse or alter: invalid UTF-8, and U+0000.
func Storable(at Path, text string) *Fault {
	switch {
	case !utf8.ValidString(text):
		return at.Invalid("%s is not valid UTF-8", at.Name())
	case strings.ContainsRune(text, 0):
		return at.Invalid("%s must not contain the character U+0000", at.Name())
	}
	return nil
}

// Text refuses text that is empty, longer than most characters, or not Storable.
func Text(at Path, text string, most int) *Fault {
	switch length := utf8.RuneCountInString(text); {
	case length == 0:
		return at.Invalid("%s is required and must not be empty", at.Name())
	case length > most:
		return at.Invalid("%s has %d characters; the most is %d", at.Name(), length, most)
	}
	return Storable(at, text)
}

// Between refuses a number outside least to most, both included.
func Between(at Path, number, least, most int) *Fault {
	if number < least || number > most {
		return at.Invalid("%s must be from %d to %d, not %d", at.Name(), least, most, number)
	}
	return nil
}

// AtLeast refuses a number below least. A nil number was left out, and passes.
func AtLeast(at Path, number *int, least int) *Fault {
	if number != nil && *number < least {
		return at.Invalid("%s must be at least %d, not %d", at.Name(), least, *number)
	}
	return nil
}

// Bytes refuses a text of more than so many bytes, and one that cannot be stored.
func Bytes(at Path, text string, most int) *Fault {
	if len(text) > most {
		return at.Invalid("%s has %d bytes; the most is %d", at.Name(), len(text), most)
	}
	return Storable(at, text)
}
