package capture

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/amber-graph/amber/ent"
	"github.com/amber-graph/amber/ent/capture"
	"github.com/amber-graph/amber/internal/store/database"
)

// Verify recomputes the digest of every capture that has not lost a text to redaction, and reports each that differs.
func (s *Service) Verify(ctx context.Context, report func(problem string)) (checked int, err error) {
	for after := int64(0); ; {
		ids, err := s.r.Capture.Query().Where(capture.IDGT(after)).Order(ent.Asc(capture.FieldID)).Limit(256).IDs(ctx)
		if err != nil || len(ids) == 0 {
			return checked, err
		}
		for _, after = range ids {
			if err := s.verify(ctx, after); database.IsUnavailable(err) || ctx.Err() != nil {
				return checked, cmp.Or(err, ctx.Err())
			} else if err != nil {
				report(fmt.Sprintf("capture %d: %v", after, err))
			}
			checked++
		}
	}
}

func (s *Service) verify(ctx context.Context, id int64) (err error) {
	defer func() { // the readers trust references, and here they are what is in doubt
		if recover() != nil {
			err = errors.New("it refers to a row that is missing")
		}
	}()
	f, err := Open(ctx, s.r, id)
	if err != nil || f.Redacted() {
		return err
	}
	e, err := database.Only(ctx, s.r, pasts, f)
	if digest := f.digest(e); err == nil && digest != f.Digest {
		return fmt.Errorf("its parts have the digest %s, not %s", digest, f.Digest)
	}
	return err
}
