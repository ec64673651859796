// Package sdkcheck tests Amber's request bodies against the parameter types of OpenAI's and
// Anthropic's own Go SDKs. It is in this module so that the server does not depend on them.
package sdkcheck
