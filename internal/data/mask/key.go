package mask

import (
	"errors"
	"strings"
)

// CheckSecret refuses the name of a variable that was meant to give its value.
func CheckSecret(secret string) error {
	if strings.HasPrefix(strings.TrimLeft(secret, "$%{ "), "ENV_") {
		return errors.New("the key is a variable's name and not its value, so the masked values could be guessed\nput the name in braces, as in \"{ENV_MASK_KEY}\"")
	}
	return nil
}
