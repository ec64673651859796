package response

import (
	"fmt"

	"github.com/tidwall/gjson"
)

// anthropicStream gathers the events of Anthropic's Messages. A tool's input stays a string, since
// it may be cut or broken.
type anthropicStream struct {
	message *object
	blocks  map[int64]*object
	stopped bool
}

func newAnthropicStream() stream {
	return &anthropicStream{message: &object{}, blocks: map[int64]*object{}}
}

func (s *anthropicStream) document() *object { return s.message }

func (s *anthropicStream) ended() bool { return s.stopped }

func (s *anthropicStream) add(event gjson.Result) error {
	switch event.Get("type").Str {
	case "message_start":
		*s = anthropicStream{message: objectOf(event.Get("message")), blocks: map[int64]*object{}}
	case "content_block_start":
		block, content := objectOf(event.Get("content_block")), s.message.list("content")
		s.blocks[event.Get("index").Int()] = block
		if content.add(block); len(*content) > maxParts {
			return errTooManyParts
		}
	case "content_block_delta":
		index := event.Get("index").Int()
		block := s.blocks[index]
		if block == nil {
			return fmt.Errorf("block %d has a delta but no start", index)
		}
		addToBlock(block, event.Get("delta"))
	case "message_delta":
		s.message.updateAll(event.Get("delta"))
		s.message.child("usage").updateAll(event.Get("usage")) // its counts are totals
	case "message_stop":
		s.stopped = true
	}
	return nil
}

func addToBlock(block *object, delta gjson.Result) {
	switch delta.Get("type").Str {
	case "text_delta":
		block.extend("text", delta.Get("text"))
	case "thinking_delta":
		block.extend("thinking", delta.Get("thinking"))
	case "signature_delta":
		block.extend("signature", delta.Get("signature"))
	case "input_json_delta":
		block.extend("input", first(delta, "partial_json")) // an empty piece leaves the input of the start
	case "citations_delta":
		if citation := delta.Get("citation"); citation.Exists() {
			block.list("citations").add(raw(citation.Raw))
		}
	case "compaction_delta":
		block.extend("content", delta.Get("content"))
		block.update("encrypted_content", delta.Get("encrypted_content"))
	}
}
