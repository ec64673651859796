package resolvers

// The memo's tables and its rule, from which memo_test.go derives its queries.
var (
	MemoizedRoots   = memoizedRoots
	MemoizedBelow   = memoizedBelow
	IsMemoizedBelow = isMemoizedBelow
)
