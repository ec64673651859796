package main

import "encoding/json"

// An object is a JSON object in a request.
type object map[string]any

func (o object) String() string {
	data, err := json.Marshal(o)
	if err != nil {
		panic(err) // the benchmark wrote bad JSON of its own
	}
	return string(data)
}

// raw is a value that is JSON already.
type raw = json.RawMessage
