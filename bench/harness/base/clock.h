/* The only source of time, alone in its file so that tests can link a fake one. */
#pragma once

double wall_seconds(void);
double cpu_seconds(void); /* of the whole process */
double thread_cpu_seconds(void);

/* The smallest step that wall_seconds() can be seen to take. */
double clock_resolution(void);
