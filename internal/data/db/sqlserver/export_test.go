package sqlserver

// FreshDatabase is for the shared suite, which imports this package.
var FreshDatabase = testDatabase
