package buckets

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"cloud.google.com/go/storage"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"google.golang.org/api/googleapi"
)

// reply returns the status and the reason that a server failed with, or 0. The
// Go CDK's own codes would not do: they call a refusal or an unknown host
// "not found", and a table that is not found is made anew.
func reply(err error) (status int, reason string) {
	if found, ok := errors.AsType[*azcore.ResponseError](err); ok {
		return found.StatusCode, found.ErrorCode
	} else if errors.Is(err, storage.ErrBucketNotExist) {
		return http.StatusNotFound, noBucket
	} else if errors.Is(err, storage.ErrObjectNotExist) {
		return http.StatusNotFound, ""
	} else if found, ok := errors.AsType[*googleapi.Error](err); ok {
		return found.Code, found.Message
	}
	found, ok := errors.AsType[*smithyhttp.ResponseError](err)
	if coded, hasCode := errors.AsType[smithy.APIError](err); ok && hasCode && !strings.Contains(err.Error(), "get credentials") {
		return found.HTTPStatusCode(), coded.ErrorCode()
	}
	return 0, ""
}

const noBucket = "NoSuchBucket"

func lacksBucket(reason string) bool { return reason == noBucket || reason == "ContainerNotFound" }

// failure names the object, and gives the errors of package fs their meaning.
func (b *bucket) failure(action, key string, err error) error {
	switch status, reason := reply(err); {
	case err == nil:
		return nil
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
	case status == http.StatusNotFound && !lacksBucket(reason) && action != "writing":
		err = fs.ErrNotExist
	case status == http.StatusPreconditionFailed, reason == azureTaken:
		err = fs.ErrExist
	default:
		err = errors.New(describe(err))
	}
	return &fs.PathError{Op: action, Path: b.Location(key), Err: err}
}

// describe puts a client's error in one line, without the request's signature.
func describe(err error) string {
	switch status, reason := reply(err); {
	case lacksBucket(reason):
		return "the bucket does not exist"
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return fmt.Sprintf("access is denied (%d %s)\ncheck the credentials, and what they allow", status, reason)
	case status == http.StatusMovedPermanently:
		return "the bucket is in another region\nset AWS_REGION, or region under `buckets` in starflow.yaml"
	case status != 0:
		return fmt.Sprintf("the server answered %d %s", status, reason)
	}
	if failed, ok := errors.AsType[*url.Error](err); ok && !strings.Contains(err.Error(), "get credentials") {
		return failed.Err.Error()
	}
	return err.Error()
}
