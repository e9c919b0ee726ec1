package buckets

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/container"
	"gocloud.dev/blob"
	"gocloud.dev/blob/azureblob"
)

func azure() cloud {
	return cloud{
		plain:       []string{"endpoint", "account", "anonymous", "domain", "protocol", "localemu"},
		credentials: []string{"account_key", "sas_token", "connection_string"},
		open:        openAzure,
	}
}

const (
	// azureTaken is the reason of a conditional write that lost.
	azureTaken = "BlobAlreadyExists"
	// azureFolderMark is in the metadata of a folder, which an account with a hierarchical namespace shows as a blob.
	azureFolderMark = "hdi_isfolder"
)

// isAzureFolder tells whether a listed blob is a folder of such an account.
func isAzureFolder(object *blob.ListObject) bool {
	var item container.BlobItem
	return object.As(&item) && item.Properties.ResourceType != nil && *item.Properties.ResourceType == "directory"
}

func isAzureHost(host string) bool {
	return strings.HasSuffix(host, ".blob.core.windows.net") || strings.HasSuffix(host, ".dfs.core.windows.net")
}

// placeInAzure reads container@account.dfs.core.windows.net/key and
// account.blob.core.windows.net/container/key.
func (at *address) placeInAzure() {
	name, host, found := strings.Cut(at.bucket, "@")
	if !found {
		host = at.bucket
		name, at.key, _ = strings.Cut(at.key, "/")
		at.root += "/" + name
	}
	account, _, _ := strings.Cut(host, ".")
	at.bucket, at.settings["account"] = name, account
}

func openAzure(ctx context.Context, name string, s settings, getenv func(...string) string) (*blob.Bucket, error) {
	client, err := azureClient(name, s, getenv)
	if err != nil {
		return nil, err
	}
	return azureblob.OpenBucket(ctx, client, nil)
}

func azureClient(name string, s settings, getenv func(...string) string) (*container.Client, error) {
	anonymous, err := s.flag("anonymous")
	if err != nil {
		return nil, err
	}
	options := &container.ClientOptions{}
	options.PerCallPolicies = []policy.Policy{plainNames{}}
	key, token, connection := s["account_key"], s["sas_token"], s["connection_string"]
	if key+token+connection == "" && !anonymous {
		key, token = getenv("AZURE_STORAGE_KEY", "AZURE_STORAGE_ACCOUNT_KEY"), getenv("AZURE_STORAGE_SAS_TOKEN")
		// A connection string names its own account and endpoint, which may not be the ones meant.
		if found := getenv("AZURE_STORAGE_CONNECTION_STRING"); s["endpoint"] == "" && (s["account"] == "" || strings.Contains(found+";", "AccountName="+s["account"]+";")) {
			connection = found
		}
	}
	if connection != "" {
		return container.NewClientFromConnectionString(connection, name, options)
	}
	account := cmp.Or(s["account"], getenv("AZURE_STORAGE_ACCOUNT", "AZURE_STORAGE_ACCOUNT_NAME"))
	service, err := azureService(account, s, getenv)
	if err != nil {
		return nil, err
	}
	address := service + "/" + name
	switch {
	case anonymous:
		return container.NewClientWithNoCredential(address, options)
	case token != "":
		return container.NewClientWithNoCredential(address+"?"+strings.TrimPrefix(token, "?"), options)
	case key != "":
		credential, err := container.NewSharedKeyCredential(account, key)
		if err != nil {
			return nil, err
		}
		return container.NewClientWithSharedKeyCredential(address, credential, options)
	}
	credential, err := azidentity.NewDefaultAzureCredential(nil)
	if err != nil {
		return nil, err
	}
	return container.NewClient(address, credential, options)
}

// azureService returns the URL of a storage account.
func azureService(account string, s settings, getenv func(...string) string) (string, error) {
	if endpoint := cmp.Or(s["endpoint"], getenv("AZURE_STORAGE_ENDPOINT")); endpoint != "" {
		return withScheme(endpoint, "https"), nil
	} else if account == "" {
		return "", errors.New("no storage account is named\nset AZURE_STORAGE_ACCOUNT, or account under `buckets` in starflow.yaml")
	}
	service, err := azureblob.NewServiceURL(&azureblob.ServiceURLOptions{
		AccountName: account, StorageDomain: cmp.Or(s["domain"], getenv("AZURE_STORAGE_DOMAIN")),
		Protocol:        cmp.Or(s["protocol"], getenv("AZURE_STORAGE_PROTOCOL")),
		IsLocalEmulator: cmp.Or(s["localemu"], getenv("AZURE_STORAGE_IS_LOCAL_EMULATOR")) == "true",
	})
	return string(service), err
}

// plainNames undoes the Go CDK's respelling of % in a blob's name, which no
// other tool would understand. The folder of a partition often has one.
type plainNames struct{}

func (plainNames) Do(request *policy.Request) (*http.Response, error) {
	address := request.Raw().URL
	respell := strings.NewReplacer("__0x25__", "%25", "__0x23__", "%23", "__0x3f__", "%3F").Replace
	address.RawPath, address.RawQuery = respell(address.EscapedPath()), respell(address.RawQuery)
	var err error
	if address.Path, err = url.PathUnescape(address.RawPath); err != nil {
		return nil, err
	}
	return request.Next()
}
