/* Letting several programs take turns, so that only one of them runs at a time.
 *
 * Before each slice of a sample, a program prints a line of "CASE<tab>ROUND<tab>TURN" and waits for
 * one byte. Each program's lines ascend, so the process that paces them always lets the one with
 * the lowest line go on. Programs of different releases meet in `compare`: keep the protocol. */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* A program's own ends of the two pipes. */
typedef struct {
    int requests;
    int permits;
} TurnPipes;

#define AFTER_ALL_ROUNDS SIZE_MAX

/* Raises SIGINT if the process that paces has gone. */
void await_turn(TurnPipes pipes, const char *in_case, size_t round, uint64_t turn);

/* A program, as the process that paces it sees it. */
typedef struct {
    FILE *requests;
    int permits;
    char *in_case; /* of its latest line; NULL once the program has ended */
    const char *turn;
} Paced;

/* Makes the pipes. Start the program with `its_ends`, and then call await_first_request(). */
Paced open_pacing(TurnPipes *its_ends);
void await_first_request(Paced *program, TurnPipes its_ends);

/* Returns once all have ended, or at an interrupt, which it passes on. Closes the pipes. */
void grant_turns(Paced *programs, size_t count, uint64_t *random);

/* For a forked program, which must not hold the pipes of the others open. */
void close_pacing(const Paced *programs, size_t count);
