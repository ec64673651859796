package main

import "time"

// scheduleFeatures has schedules and timed inputs. They come after the features that count conversations, since each run is one.
var scheduleFeatures = []feature{
	{"schedules", func(s *scene) {
		s.listSchedules(`name prompt status nextRunAt lastError rule { cron timeZone } settings { model } creator { handle } conversation { id }`).is("totalCount", s.items)
	}},
	{"schedules.upcoming", func(s *scene) { s.listSchedules(`upcoming(count: 10)`).is("nodes.0.upcoming.#", 10) }},
	{"schedules.runs", func(s *scene) {
		s.listSchedules(`runs(first: 5) { totalCount nodes { schedule { id } } }`).is("nodes.0.runs.totalCount", s.items)
	}},
	{"createSchedule", func(s *scene) { s.createSchedule(s.newConversation()) }},
	{"updateSchedule", func(s *scene) {
		text := s.prose()
		s.mutate(s.agent.Token, "updateSchedule", object{"id": s.createSchedule(s.newConversation()), "prompt": text, "rule": object{"everySeconds": 86400}},
			"schedule { prompt nextRunAt }").is("schedule.prompt", text)
	}},
	{"pauseSchedule", func(s *scene) { s.moveSchedule("pauseSchedule", s.createSchedule(s.newConversation()), "PAUSED") }},
	{"resumeSchedule", func(s *scene) {
		id := s.createSchedule(s.newConversation())
		s.moveSchedule("pauseSchedule", id, "PAUSED")
		s.moveSchedule("resumeSchedule", id, "ACTIVE")
	}},
	{"cancelSchedule", func(s *scene) { s.moveSchedule("cancelSchedule", s.createSchedule(s.newConversation()), "CANCELED") }},
	{"runSchedule", func(s *scene) { s.runSchedule(s.createSchedule(s.newConversation())) }},
	{"submitInput.deliverAt", func(s *scene) { s.submitTimed(s.newConversation()) }},
	{"node.timedInputs", func(s *scene) {
		const mostTimed = 32
		conversation, count := s.newConversation(), min(s.items, mostTimed)
		for range count {
			s.submitTimed(conversation)
		}
		s.query(s.agent.Token, `{ node(id: %q) { ... on Conversation { timedInputs { text deliverAt sender { id } } } } }`, conversation).is("timedInputs.#", count)
	}},
}

// listSchedules reads a conversation's schedules, the newest of which has runs. The first call makes them.
func (s *scene) listSchedules(selection string) answer {
	if s.scheduled == "" {
		s.scheduled = s.newConversation()
		var newest string
		for range s.items {
			newest = s.createSchedule(s.scheduled)
		}
		for range s.items {
			s.mutate(s.agent.Token, "completeExecution", object{"execution": s.runSchedule(newest), "answer": "Done."}, "")
		}
	}
	return s.query(s.agent.Token, `{ schedules(conversation: %q, first: 100) { totalCount nodes { %s } } }`, s.scheduled, selection)
}

// createSchedule makes one that is months from its first occurrence, so that no run starts while others are timed.
func (s *scene) createSchedule(conversation string) string {
	rule := object{"cron": "30 9 * " + time.Now().AddDate(0, 6, 0).Format("1") + " 1-5", "timeZone": "Europe/Paris"}
	return s.mutate(s.agent.Token, "createSchedule", object{"conversation": conversation, "name": s.fresh(), "prompt": s.prose(), "rule": rule, "model": model},
		"schedule { id status nextRunAt }").is("schedule.status", "ACTIVE").text("schedule.id")
}

func (s *scene) moveSchedule(mutation, id, status string) {
	s.mutate(s.agent.Token, mutation, object{"id": id}, "schedule { status }").is("schedule.status", status)
}

// runSchedule opens a run, and returns its execution.
func (s *scene) runSchedule(id string) string {
	return s.mutate(s.agent.Token, "runSchedule", object{"id": id}, "schedule { runs(first: 1) { nodes { activeExecution { id } } } }").
		text("schedule.runs.nodes.0.activeExecution.id")
}

func (s *scene) submitTimed(conversation string) {
	input := object{"conversation": conversation, "text": s.prose(), "deliverAt": time.Now().AddDate(0, 0, 1).Format(time.RFC3339)}
	s.mutate(s.agent.Token, "submitInput", input, "input { state }").is("input.state", "TIMED")
}
