package main

import (
	"fmt"
	"slices"
)

// streamingMemory is the most megabytes that a streaming job should take.
const streamingMemory = 300

func printHeading() {
	fmt.Println("| Job | By | Time, s | Range | CPU, s | Servers' CPU, s | Peak, MB | Ratio |\n|---|---|---|---|---|---|---|---|")
}

// print writes a job's rows of a Markdown table: the medians of the times, and the greatest memory.
func (j job) print(contenders []contender, samples [][]sample) {
	summaries, ranges := make([]sample, len(samples)), make([]string, len(samples))
	for i, runs := range samples {
		walls := sorted(runs, func(s sample) float64 { return s.wall })
		ranges[i] = fmt.Sprintf("%.2f–%.2f", walls[0], walls[len(walls)-1])
		summaries[i] = sample{
			wall:      median(walls),
			cpu:       median(sorted(runs, func(s sample) float64 { return s.cpu })),
			serverCPU: median(sorted(runs, func(s sample) float64 { return s.serverCPU })),
			memory:    slices.Max(sorted(runs, func(s sample) float64 { return s.memory })),
		}
	}
	title, verdict := j.title, j.verdict(summaries)
	for i, s := range summaries {
		fmt.Printf("| %s | %s | %.3f | %s | %.2f | %.2f | %.0f | %s |\n", title, contenders[i].name, s.wall, ranges[i], s.cpu, s.serverCPU, s.memory, verdict)
		title, verdict = "", ""
	}
}

func (j job) verdict(summaries []sample) string {
	ours, best := summaries[0], summaries[1]
	for _, other := range summaries[2:] {
		if other.wall < best.wall {
			best = other
		}
	}
	verdict := against(ours.wall/best.wall, j.goal)
	if j.memoryGoal > 0 {
		verdict += "; memory " + against(ours.memory/best.memory, j.memoryGoal)
	}
	if j.streams && ours.memory > streamingMemory {
		verdict += fmt.Sprintf("; over %d MB", streamingMemory)
	}
	return verdict
}

func against(ratio, goal float64) string {
	if ratio > goal {
		return fmt.Sprintf("**%.2f**, misses %g", ratio, goal)
	}
	return fmt.Sprintf("**%.2f**, meets %g", ratio, goal)
}

func sorted(runs []sample, figure func(sample) float64) (figures []float64) {
	for _, run := range runs {
		figures = append(figures, figure(run))
	}
	slices.Sort(figures)
	return figures
}

func median(sorted []float64) float64 {
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
