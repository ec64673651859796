package server

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// sourceOf returns the nearest address that is not a trusted proxy's. Each proxy appends its own
// peer to X-Forwarded-For, so whatever stands further left is only the client's claim.
func sourceOf(r *http.Request, proxies []netip.Prefix) netip.Addr {
	source := parseAddress(r.RemoteAddr)
	trusted := func(proxy netip.Prefix) bool { return proxy.Contains(source) }
	if !slices.ContainsFunc(proxies, trusted) {
		return source
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header["X-Forwarded-For"], ","), ",")) {
		address := parseAddress(strings.TrimSpace(hop))
		if !address.IsValid() {
			break
		}
		if source = address; !slices.ContainsFunc(proxies, trusted) {
			break
		}
	}
	return source
}

// parseAddress takes an address with or without a port, and returns the zero one for anything else.
func parseAddress(text string) netip.Addr {
	withPort, err := netip.ParseAddrPort(text)
	address := withPort.Addr()
	if err != nil {
		address, _ = netip.ParseAddr(text)
	}
	return address.Unmap().WithZone("")
}

// subscriber makes one caller of an IPv6 /64, since that is what a single machine is given.
func subscriber(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}
