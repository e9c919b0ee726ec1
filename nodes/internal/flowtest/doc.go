// Package flowtest tests the transforming, routing and file nodes in whole
// flows, where they meet the runtime and each other. It holds only tests.
package flowtest
