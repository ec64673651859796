-- The rows of a page of history, from the peer's tables.
\set first random(0, :agents - 20)
SELECT p.handle, d.slot, v.version, v.role, v.bytesize, v.written_at, (SELECT handle FROM profiles WHERE id = v.author_id)
  FROM (SELECT * FROM profiles WHERE id >= :first ORDER BY id LIMIT 20) p,
    LATERAL (SELECT * FROM documents WHERE profile_id = p.id LIMIT 2) d,
    LATERAL (SELECT * FROM versions WHERE document_id = d.id ORDER BY version DESC LIMIT 10) v;
