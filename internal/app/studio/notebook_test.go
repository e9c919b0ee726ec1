package studio

import (
	"strings"
	"testing"
)

func TestANotebookShowsItsCellsAndWhatEachPrinted(t *testing.T) {
	b := newTab(t, files{projectFile: "", ".env": "ENV_KEY=hush-hush-key\n", "flows/a.yaml": `params: {size: 2}
nodes:
  - {id: setup, type: configurator, script_file: setup.ipynb}
  - {id: other, type: configurator, script_file: other.ipynb}
`, "flows/setup.ipynb": `{"nbformat": 4, "cells": [
  {"cell_type": "markdown", "source": ["# The <b>stores</b>"]},
  {"cell_type": "code", "source": ["print('size', size, ENV_KEY)\n", "share = 10 // size"]},
  {"cell_type": "code", "source": "print('share', share)\nvariables = {'Share': share}"}]}`,
		"flows/other.ipynb": `{"nbformat": 4, "cells": [{"cell_type": "raw", "source": ""}, {"cell_type": "code", "source": "print('else')\nvariables = {'A': 1 // (size - 5)}"}]}`,
	}, "flows/flows/a.yaml")
	b.click(node("setup"))
	b.see(labelled("Cell 1")+" ~ # The <b>stores</b>", labelled("Cell 2")+" .code ~ share = 10 // size")
	b.click(".inspector button ~ Try")
	b.see(labelled("Cell 2")+" .log ~ size 2 ***", labelled("Cell 3")+" .log ~ share 5")
	b.count(".notebook .log ~ else", 0)
	b.photograph("notebook")

	b.fill("size", "5")
	b.click("button ~ Try the configurators")
	b.click(node("other"))
	b.see(labelled("Cell 2")+" .notice ~ cell 2, line 2: ZeroDivisionError", labelled("Cell 2")+" .log ~ else")
	b.photograph("notebook-error")
}

func TestRenamingAParameterFollowsItIntoANotebook(t *testing.T) {
	const saved = `{
 "cells": [
  {
   "cell_type": "code",
   "source": [
    "name = 'size'\n",
    "variables = {name: size}"
   ]
  }
 ]
}
`
	b := newTab(t, files{"flows/a.ipynb": saved, "flows/a.yaml": "params: {size: 1}\nnodes: [{id: setup, type: configurator, script_file: a.ipynb}]\n"}, "flows/flows/a.yaml")
	b.fill("Name of size", "count")
	b.click(node("setup"))
	b.save()
	b.holds("flows/a.ipynb", strings.Replace(saved, ": size}", ": count}", 1))
}
