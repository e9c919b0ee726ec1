package buckets

import (
	"cmp"
	"context"
	"errors"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/smithy-go/logging"
	"gocloud.dev/blob"
	"gocloud.dev/blob/s3blob"
)

func amazon() cloud {
	return cloud{
		plain:       []string{"endpoint", "region", "profile", "anonymous", "use_path_style", "disable_https", "ssetype", "kmskeyid"},
		credentials: []string{"access_key_id", "secret_access_key", "session_token"},
		open:        openAmazon,
	}
}

// amazonEndpoint is "" for Amazon's own.
func amazonEndpoint(s settings, getenv func(...string) string) string {
	return cmp.Or(s["endpoint"], getenv("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"))
}

func openAmazon(ctx context.Context, name string, s settings, getenv func(...string) string) (*blob.Bucket, error) {
	anonymous, anonymousErr := s.flag("anonymous")
	pathStyle, styleErr := s.flag("use_path_style")
	insecure, insecureErr := s.flag("disable_https")
	if err := errors.Join(anonymousErr, styleErr, insecureErr); err != nil {
		return nil, err
	}
	id, secret, token := s["access_key_id"], s["secret_access_key"], s["session_token"]
	if id == "" && secret == "" && s["profile"] == "" {
		id, secret, token = getenv("AWS_ACCESS_KEY_ID"), getenv("AWS_SECRET_ACCESS_KEY"), getenv("AWS_SESSION_TOKEN")
	}
	var provider aws.CredentialsProvider
	switch {
	case anonymous:
		provider = aws.AnonymousCredentials{}
	case id != "" && secret != "":
		provider = credentials.NewStaticCredentialsProvider(id, secret, token)
	case id != "" || secret != "":
		return nil, errors.New("an access key needs both its id and its secret")
	}
	loaded, err := config.LoadDefaultConfig(ctx, config.WithCredentialsProvider(provider), config.WithSharedConfigProfile(s["profile"]),
		config.WithRegion(cmp.Or(s["region"], getenv("AWS_REGION", "AWS_DEFAULT_REGION"))), config.WithDefaultRegion("us-east-1"),
		config.WithLogger(logging.Nop{}))
	if err != nil {
		return nil, err
	}
	scheme := "https"
	if insecure {
		scheme = "http"
	}
	client := s3.NewFromConfig(loaded, func(o *s3.Options) {
		if endpoint := amazonEndpoint(s, getenv); endpoint != "" {
			o.BaseEndpoint = aws.String(withScheme(endpoint, scheme))
		}
		// Other servers seldom have a host name for each bucket, or Amazon's newer checksums.
		o.UsePathStyle = pathStyle || s["use_path_style"] == "" && o.BaseEndpoint != nil
		if o.BaseEndpoint != nil {
			o.RequestChecksumCalculation = aws.RequestChecksumCalculationWhenRequired
		}
	})
	return s3blob.OpenBucket(ctx, client, name, &s3blob.Options{
		RequestChecksumCalculation: client.Options().RequestChecksumCalculation,
		EncryptionType:             types.ServerSideEncryption(s["ssetype"]), KMSEncryptionID: s["kmskeyid"],
	})
}
