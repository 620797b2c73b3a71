package metricfile

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

// timestamp matches the folder that add_hparams makes.
var timestamp = regexp.MustCompile(`^\d{10}\.\d+$`)

// name gives a scalar a name that keeps it apart from those of other folders.
// It refuses a tag that another run has, since the two would read as one series.
func (c *Converter) name(s scalar, file File) (scalar, error) {
	folder := filepath.Dir(file.Path)
	if block := scalarsBlock(folder, s.name); block != "" && file.Prefix == "" {
		s.block = block
		return s, nil
	}
	s.name = file.Prefix + s.name
	isHparams := timestamp.MatchString(filepath.Base(folder))
	if isHparams {
		folder = filepath.Dir(folder)
	}
	switch owner, taken := c.folders[s.name]; {
	case !taken && len(c.folders) == maxTags:
		return s, fmt.Errorf("there are more than %d tags; write the metrics to a folder of their own", maxTags)
	case !taken:
		if c.folders == nil {
			c.folders = map[string]owning{}
		}
		c.folders[s.name] = owning{folder, isHparams}
	case owner.folder == folder && (!isHparams || owner.isHparams):
	case owner.folder == folder || owner.folder == filepath.Dir(folder):
		// A summary repeats a tag of its run, whose own series goes on counting.
		s.name = "hparams/" + s.name
	case filepath.Dir(owner.folder) == folder:
		// The run's own file has been slower than that summary's.
		c.folders[s.name] = owning{folder, isHparams}
	default:
		return s, fmt.Errorf("%s is also in %s; name the folder of one run", s.name, owner.folder)
	}
	return s, nil
}

// owning is the run that a tag belongs to.
type owning struct {
	folder string
	// isHparams says that the tag has first come from add_hparams.
	isHparams bool
}

// scalarsBlock returns a name for the folder if add_scalars has made it for one key of a tag:
// TAG_KEY in PyTorch, and TAG/KEY in tensorboardX.
func scalarsBlock(folder, tag string) string {
	parent, base := filepath.Split(folder)
	switch {
	case strings.HasPrefix(base, strings.ReplaceAll(tag, "/", "_")+"_"), strings.HasSuffix("/"+filepath.ToSlash(parent), "/"+tag+"/"):
		return base
	default:
		return ""
	}
}
