package studio

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

var closeChromium = func() {}

func TestMain(m *testing.M) {
	if flow := os.Getenv(flowSetting); flow != "" {
		os.Exit(runAsCommand(flow))
	}
	status := m.Run()
	closeChromium()
	testdb.Stop()
	os.Exit(status)
}

// chromium is one browser for all tests, each of which has a tab.
var chromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath(cmp.Or(os.Getenv("STARFLOW_TEST_CHROMIUM"), "chromium"))
	if err != nil {
		return nil, fmt.Errorf("%w\ninstall Chromium, or name a browser in STARFLOW_TEST_CHROMIUM", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("lang", "en-US"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	closeChromium = stop
	return ctx, chromedp.Do(ctx)
})

// tab drives Studio as a user does, with the mouse and the keyboard. An element is named by a
// selector, which may end in ~ and some of its text. Each step waits until it can be taken.
type tab struct {
	*site
	ctx context.Context
}

func newTab(t *testing.T, project files, page string) *tab {
	t.Helper()
	testdb.Needs(t, "chromium")
	b := &tab{site: newSite(t, project)}
	browser, err := chromium()
	b.must(err)
	ctx, closeTab := chromedp.NewContext(browser)
	b.ctx = ctx
	b.do(chromedp.EmulateViewport(1440, 900))
	_, err = chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	b.must(err)
	b.prefer("light")

	var listening sync.WaitGroup
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			// The browser logs each refusal by the server, which some tests ask for.
			if err == nil && message.Source != "network" && (message.IsException() || message.Type == chromedp.ConsoleError) {
				t.Errorf("the page says %s (%s:%d)", message, message.URL, message.Line+1)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	b.do(chromedp.Navigate(b.url + "/?token=" + testToken + "#/" + page))
	b.see("main > *")
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.must(chromedp.Do(b.ctx, steps...))
}

func (b *tab) prefer(theme string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}},
	})
	b.must(err)
}

// inPage is what every script may use: find, which sees only what is shown, and frame, which waits for one.
const inPage = `
const all = (name) => {
	const [selector, text = ""] = name.split(" ~ ");
	return [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility() && (e.textContent + (e.value ?? "")).includes(text));
};
const find = (name) => all(name)[0];
const frame = () => new Promise(requestAnimationFrame);
const idle = () => window.isSlow || !document.body.matches(".busy");
`

// eval runs the body of an async function, in which $ holds the arguments.
func eval[T any](b *tab, script string, args ...any) T {
	b.Helper()
	given, _ := json.Marshal(args)
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf("(async ($) => {%s%s})(%s)", inPage, script, given), chromedp.EvalAwaitPromise))
	b.must(err)
	return value
}

func (b *tab) until(what string, holds func() bool) {
	b.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.photograph("failure")
			b.Fatalf("waited in vain for %s; the page shows\n%s", what, eval[string](b, `return document.body.innerText.replace(/\s+/g, " ")`))
		}
	}
}

func (b *tab) see(names ...string) {
	b.Helper()
	for _, name := range names {
		b.until(name, func() bool { return eval[bool](b, `return idle() && !!find($[0])`, name) })
	}
}

func (b *tab) count(name string, want int) {
	b.Helper()
	b.until(fmt.Sprintf("%d of %s", want, name), func() bool { return eval[bool](b, `return idle() && all($[0]).length === $[1]`, name, want) })
}

func (b *tab) visit(page, sign string) {
	b.Helper()
	eval[bool](b, `window.left = find("main > *"); location.hash = "#/" + $[0]; return true`, page)
	b.until("the next page", func() bool { return eval[bool](b, `return !window.left.isConnected`) })
	b.see(sign)
}

type point struct{ X, Y float64 }

// middle finds where an element is, once it stands still and nothing covers it.
func (b *tab) middle(name string) (at point) {
	b.Helper()
	b.until(name+" to be within reach", func() bool {
		found := eval[[]float64](b, `
			const element = find($[0]);
			if (!element || !idle()) return [];
			element.scrollIntoView({block: "nearest"});
			const place = () => { const r = element.getBoundingClientRect(); return [r.x + r.width / 2, r.y + r.height / 2]; };
			const before = place();
			await frame(); await frame();
			return idle() && String(before) === String(place()) && element.contains(document.elementFromPoint(...before)) ? before : [];`, name)
		if len(found) > 0 {
			at = point{found[0], found[1]}
		}
		return len(found) > 0
	})
	return at
}

func (b *tab) click(name string) {
	b.Helper()
	at := b.middle(name)
	b.do(chromedp.MouseClickXY(at.X, at.Y))
}

func (b *tab) drag(name string, to point) {
	b.Helper()
	from := b.middle(name)
	left, once := chromedp.ButtonLeft, chromedp.ClickCount(1)
	b.do(
		chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, from.X, from.Y, left, once),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, (from.X+to.X)/2, (from.Y+to.Y)/2, left),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, to.X, to.Y, left),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, to.X, to.Y, left, once),
	)
}

// press types keys. Unlike chromedp.KeyEvent, it lets a page refuse the character of a key, as a real keyboard does.
func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		if len(events) == 3 && len(modifiers) == 0 {
			down.Text = events[1].Text
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			chromedp.KeyModifiers(modifiers...)(event)
			_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, *event)
			b.must(err)
		}
	}
}

// paste puts text at the cursor in one step.
func (b *tab) paste(text string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	b.must(err)
}

func labelled(label string) string { return fmt.Sprintf("[aria-label=%q]", label) }

func node(id string) string { return fmt.Sprintf("[data-id=%q]", id) }

// fill replaces the text of the control with a label.
func (b *tab) fill(label, text string) {
	b.Helper()
	b.click(labelled(label))
	eval[bool](b, `document.activeElement.select(); return true`)
	b.paste(text)
}

// choose picks from a list, whose own popup a headless browser does not draw.
func (b *tab) choose(label, value string) {
	b.Helper()
	b.see(labelled(label))
	eval[bool](b, `const list = find($[0]); list.value = $[1]; return list.dispatchEvent(new Event("change"))`, labelled(label), value)
}

// slowly takes some steps while the server's answers are held up.
func (b *tab) slowly(steps func()) {
	b.Helper()
	b.see("main")
	eval[bool](b, `return window.isSlow = true`)
	b.link.gate.Lock()
	defer eval[bool](b, `return window.isSlow = false`)
	defer b.link.gate.Unlock()
	steps()
}

func (b *tab) save() {
	b.Helper()
	b.see(".save-state ~ Unsaved")
	b.press("s", chromedp.ModifierCtrl)
	b.see(".save-state:not(.dirty)")
}

// measure logs the processor time that the page's main thread spends on some steps, each with its layout and paint.
func (b *tab) measure(what string, steps int, step func(i int)) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	b.must(err)
	spent := func() float64 {
		result, err := chromedp.Call(b.ctx, performance.GetMetrics, cdp.Empty{})
		b.must(err)
		return result.Metrics[slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
	}
	before := spent()
	for i := range steps {
		step(i)
		eval[bool](b, `await frame(); await frame(); return true`)
	}
	b.Logf("%s: %.1f ms", what, 1000*(spent()-before)/float64(steps))
	_, err = chromedp.Call(b.ctx, performance.Disable, cdp.Empty{})
	b.must(err)
}

// photograph saves the page in both themes, if STARFLOW_TEST_SCREENSHOTS names a folder.
func (b *tab) photograph(name string) {
	b.Helper()
	dir := os.Getenv("STARFLOW_TEST_SCREENSHOTS")
	if dir == "" {
		return
	}
	for _, theme := range []string{"dark", "light"} {
		b.prefer(theme)
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		b.must(err)
		b.must(os.WriteFile(filepath.Join(dir, strings.Join([]string{b.Name(), name, theme}, "-")+".png"), picture, 0o644))
	}
}
