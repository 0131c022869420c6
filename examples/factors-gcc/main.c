/* ISO C90 has no long long. */
long long total;

int main(void)
{
    return total > 0;
}
