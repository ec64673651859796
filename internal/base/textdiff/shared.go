package textdiff

// stride is how many bytes are compared at once, which is many times quicker than one by one.
const stride = 256

// SharedPrefix returns how many bytes two texts have in common at their start.
func SharedPrefix(a, b string) (n int) {
	most := min(len(a), len(b))
	for n+stride <= most && a[n:n+stride] == b[n:n+stride] {
		n += stride
	}
	for n < most && a[n] == b[n] {
		n++
	}
	return n
}

// SharedSuffix returns how many bytes two texts have in common at their end.
func SharedSuffix(a, b string) (n int) {
	most := min(len(a), len(b))
	for n+stride <= most && a[len(a)-n-stride:len(a)-n] == b[len(b)-n-stride:len(b)-n] {
		n += stride
	}
	for n < most && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
