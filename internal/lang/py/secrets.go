package py

import "github.com/starflow-etl/starflow/internal/base/secrets"

// Secrets returns the tracker of what the script makes of its secrets.
func (t *Thread) Secrets() *secrets.Tracker {
	if t.Tracker == nil {
		t.Tracker = &secrets.Tracker{}
	}
	return t.Tracker
}

// AddSecret has a password or a token masked from now on, and any piece of it.
func (t *Thread) AddSecret(value string) {
	t.Secrets().Follow(value)
	if t.Secrets().Know(value) && t.Parent != nil {
		t.Parent.Secret(value)
	}
}

// Disclose tells the parent what to mask in a text that is about to leave the script.
func (t *Thread) Disclose(text string) {
	for _, secret := range t.Secrets().Find(text) {
		if t.Parent != nil {
			t.Parent.Derived(secret)
		}
	}
}
