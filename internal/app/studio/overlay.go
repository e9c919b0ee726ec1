package studio

import (
	"maps"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/internal/lang/secretuse"
)

// overlay reads a draft's files, and remembers which were read.
type overlay struct {
	project *project
	vault   *vault
	unsaved map[string]string
	// used is nil until a file is first veiled.
	used secretuse.Names
	// restored holds, for each file, the secrets whose stand-ins came with it.
	restored map[string][]string
	mutex    sync.Mutex
	read     map[string]string
}

func (s *studio) newOverlay() *overlay {
	return &overlay{project: s.project, vault: s.vault, unsaved: map[string]string{}, restored: map[string][]string{}, read: map[string]string{}}
}

func (o *overlay) text(name string) (string, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if text, ok := o.read[name]; ok {
		return text, nil
	}
	text, ok := o.unsaved[name]
	if !ok {
		file, err := o.project.read(name)
		if err != nil {
			return "", err
		}
		text = file.text
	}
	o.read[name] = text
	return text, nil
}

func (o *overlay) names() []string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return slices.Sorted(maps.Keys(o.read))
}

// veil hides the secrets in a file's text.
func (o *overlay) veil(name, text string) veiled {
	if o.used == nil {
		o.used = secretuse.InProject(o.project.dir)
		for _, read := range o.names() {
			text, _ := o.text(read)
			o.used.Add(text)
		}
	}
	return o.vault.veil(name, text, o.used, o.restored[name]...)
}

// unveil puts the secrets back in the text of a file.
func (o *overlay) unveil(name, text string) (_ string, restored []string) {
	whole, restored := o.vault.unveil(text)
	if !secretPatterns().standIn.MatchString(whole) {
		return whole, restored
	}
	// The stand-ins are from before a restart, and the file on disk gives them again.
	if file, err := o.project.read(name); err == nil {
		o.vault.veil(name, file.text, secretuse.InProject(o.project.dir))
	}
	return o.vault.unveil(text)
}
