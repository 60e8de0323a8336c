// A file by itself, so that a test can put main in box.
int run_attempts(void);

int main(void) { return run_attempts(); }
