// Package graph holds the GraphQL schema, one file a topic.
package graph

//go:generate go tool gqlgen generate
//go:generate go run ./print ../schema.graphql
